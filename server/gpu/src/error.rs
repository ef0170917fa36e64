use opencl3::error_codes::ClError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{call} failed with {} ({code})", String::from(ClError(*code)))]
    Call { call: &'static str, code: i32 },
    #[error("clBuildProgram failed with {} ({code}):\n{log}", String::from(ClError(*code)))]
    Build { code: i32, log: String },
    #[error(
        "no OpenCL device was found. On Debian or Ubuntu, install ocl-icd-libopencl1 and a driver:\n  \
         NVIDIA  nvidia-opencl-icd (in Docker: --gpus all)\n  \
         Intel   intel-opencl-icd\n  \
         AMD     mesa-opencl-icd, or ROCm\n  \
         no GPU  pocl-opencl-icd"
    )]
    NoDevice,
    #[error("no OpenCL device matches {wanted:?}; found {found}. `lamina devices` says more")]
    NoSuchDevice { wanted: String, found: String },
    #[error(
        "a buffer of {bytes} bytes is more than the {most} that the device can address; use a smaller picture"
    )]
    TooLarge { bytes: usize, most: usize },
    #[error("a layer's effects need {rows} rows, which is too many; use less blur or a smaller picture")]
    TooTall { rows: u32 },
    #[error(
        "a layer's effects need {columns} columns, which is too many; use less blur or a smaller picture"
    )]
    TooWide { columns: usize },
    #[error("a routed picture is on another device; put both channels on the same one")]
    OtherDevice,
    #[error("{0}")]
    Cuda(String),
}

pub(crate) trait During<T> {
    /// Names the OpenCL call that failed.
    fn during(self, call: &'static str) -> Result<T, Error>;
}

impl<T> During<T> for Result<T, ClError> {
    fn during(self, call: &'static str) -> Result<T, Error> {
        self.map_err(|ClError(code)| Error::Call { call, code })
    }
}

impl From<Error> for lamina_model::Error {
    fn from(error: Error) -> Self {
        Self::Internal(error.to_string())
    }
}
