//! What the thread that builds shares with the server.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::json;

use super::site::BuiltSite;

#[derive(Clone)]
pub(super) struct Preview {
    latest: Arc<Mutex<LatestBuild>>,
    /// Only the review page is told this, and nothing is written without it.
    pub(super) secret: Arc<str>,
}

struct LatestBuild {
    /// The last site that could be built.
    site: Option<Arc<BuiltSite>>,
    is_building: bool,
    /// Why the last build failed, if it did.
    failure: Vec<String>,
}

impl Preview {
    /// The state during the first build.
    pub(super) fn new() -> Self {
        // The standard library keys its hashes with random bytes from the system.
        let random = RandomState::new();
        let secret = format!("{:016x}{:016x}", random.hash_one(0), random.hash_one(1));
        let latest = LatestBuild { site: None, is_building: true, failure: Vec::new() };
        Self { latest: Arc::new(Mutex::new(latest)), secret: secret.into() }
    }

    fn latest(&self) -> MutexGuard<'_, LatestBuild> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn start_building(&self) {
        self.latest().is_building = true;
    }

    pub(super) fn show(&self, site: BuiltSite) {
        *self.latest() =
            LatestBuild { site: Some(Arc::new(site)), is_building: false, failure: Vec::new() };
    }

    pub(super) fn fail(&self, failure: Vec<String>) {
        let mut latest = self.latest();
        latest.is_building = false;
        latest.failure = failure;
    }

    pub(super) fn site(&self) -> Option<Arc<BuiltSite>> {
        self.latest().site.clone()
    }

    /// What every open page asks for twice a second, as JSON.
    pub(super) fn status(&self) -> String {
        let latest = self.latest();
        let version = latest.site.as_ref().map_or("", |site| &site.version);
        json!({ "version": version, "isBuilding": latest.is_building, "failure": latest.failure })
            .to_string()
    }
}
