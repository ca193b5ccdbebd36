//! Runs the model in `squares.onnx`.

use std::sync::Arc;

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

use crate::error::{Error, Result};

pub(super) struct Inference {
    model: Model,
    threads: Arc<ThreadPool>,
}

impl Inference {
    /// It runs on as many threads as the current pool has.
    pub(super) fn load() -> Result<Self> {
        let model = ModelOptions::with_ops(op_registry!(Conv, Relu, Flatten, Gemm))
            .load_static_slice(include_bytes!("squares.onnx"))
            .map_err(Error::internal)?;
        let threads = Arc::new(ThreadPool::with_num_threads(rayon::current_num_threads()));
        Ok(Self { model, threads })
    }

    /// The scores and the features of all squares, one square after another.
    pub(super) fn run(&self, shape: [usize; 4], pixels: Vec<f32>) -> Result<(Vec<f32>, Vec<f32>)> {
        let tiles = Value::from_shape(shape, pixels).map_err(Error::internal)?;
        let node = |name| self.model.node_id(name).map_err(Error::internal);
        let options = RunOptions::default().with_thread_pool(Some(Arc::clone(&self.threads)));
        let inputs = vec![(node("tiles")?, tiles.into())];
        let outputs = self.model.run_n(inputs, [node("scores")?, node("features")?], Some(options));
        let [scores, features] = outputs
            .map_err(Error::internal)?
            .map(|output| output.into_shape_vec::<f32, 2>().map_err(Error::internal));
        Ok((scores?.1, features?.1))
    }
}
