//! Takes the place of `inference` where the crate is compiled without the feature `pictures`.

use crate::error::{Error, Result};

pub(super) enum Inference {}

impl Inference {
    pub(super) fn load() -> Result<Self> {
        Err(Error::left_out("pictures", "look at pictures, which `--scan off` does without"))
    }

    pub(super) fn run(&self, _: [usize; 4], _: Vec<f32>) -> Result<(Vec<f32>, Vec<f32>)> {
        match *self {}
    }
}
