//! Finding devices, and choosing one.

use std::sync::LazyLock;

use opencl3::device::{CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_CPU, Device};
use opencl3::platform::{Platform, get_platforms};

use crate::Error;
use crate::error::During;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    Gpu,
    Cpu,
}

impl DeviceKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gpu => "gpu",
            Self::Cpu => "cpu",
        }
    }
}

#[derive(Clone, Debug)]
pub struct DeviceInfo {
    /// Its kind and its place among those, like `gpu:1`, which tells equal GPUs apart.
    pub id: String,
    pub name: String,
    pub kind: DeviceKind,
    pub platform: String,
    pub driver: String,
    pub compute_units: u32,
    pub memory_bytes: u64,
    pub(crate) handle: Device,
}

/// Every device of every platform. A broken driver is passed over, so that it cannot hide the others.
pub fn devices() -> Vec<DeviceInfo> {
    // Once, since PoCL crashes if two threads start it at the same time.
    static DEVICES: LazyLock<Vec<DeviceInfo>> = LazyLock::new(find_devices);
    DEVICES.clone()
}

fn find_devices() -> Vec<DeviceInfo> {
    // Having no loader, or no driver, is reported as an error.
    let platforms = get_platforms().unwrap_or_default();
    let on_platform = |platform: Platform| {
        let ids = platform.get_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default();
        ids.into_iter().filter_map(move |id| {
            describe(platform, Device::new(id))
                .during("clGetDeviceInfo")
                .inspect_err(|error| tracing::warn!(%error, "passing over an OpenCL device"))
                .ok()
        })
    };
    let mut all: Vec<_> = platforms.into_iter().flat_map(on_platform).collect();
    for kind in [DeviceKind::Gpu, DeviceKind::Cpu] {
        for (index, device) in all.iter_mut().filter(|device| device.kind == kind).enumerate() {
            device.id = format!("{}:{index}", kind.name());
        }
    }
    all
}

/// PoCL starts a thread for each of the host's cores, even in a container that may use only a few.
/// Call it before the process has a second thread.
pub fn keep_to_cpu_quota() {
    // The first is PoCL 3's name.
    let names = ["POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT"];
    if let Ok(cores) = std::thread::available_parallelism()
        && names.iter().all(|name| std::env::var_os(name).is_none())
    {
        // SAFETY: there is no other thread to read the environment.
        names.iter().for_each(|name| unsafe { std::env::set_var(name, cores.to_string()) });
    }
}

fn describe(platform: Platform, handle: Device) -> opencl3::Result<DeviceInfo> {
    Ok(DeviceInfo {
        id: String::new(),
        name: handle.name()?.trim().into(),
        kind: if handle.dev_type()? & CL_DEVICE_TYPE_CPU == 0 { DeviceKind::Gpu } else { DeviceKind::Cpu },
        platform: platform.name()?,
        driver: handle.driver_version()?,
        compute_units: handle.max_compute_units()?,
        memory_bytes: handle.global_mem_size()?,
        handle,
    })
}

/// `wanted` is `auto`, `gpu`, `cpu`, an id, or part of a device's name.
pub fn choose(devices: &[DeviceInfo], wanted: &str) -> Result<DeviceInfo, Error> {
    if devices.is_empty() {
        return Err(Error::NoDevice);
    }
    let lower = wanted.to_lowercase();
    let matches = |device: &&DeviceInfo| match lower.as_str() {
        "auto" => true,
        "gpu" | "cpu" => device.kind.name() == lower,
        part => device.id == part || device.name.to_lowercase().contains(part),
    };
    // A discrete GPU beats an integrated one, whose memory is the host's and may look larger.
    let integrated = |device: &DeviceInfo| device.handle.host_unified_memory().unwrap_or(false);
    let best = devices.iter().filter(matches).min_by_key(|d| (d.kind == DeviceKind::Cpu, integrated(d)));
    best.cloned().ok_or_else(|| {
        let found: Vec<_> = devices.iter().map(|d| format!("{} ({})", d.name, d.id)).collect();
        Error::NoSuchDevice { wanted: wanted.into(), found: found.join(", ") }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn auto_prefers_a_gpu_and_gpu_never_falls_back() {
        let any = devices().remove(0);
        let cpu = DeviceInfo { name: "Slow".into(), kind: DeviceKind::Cpu, ..any.clone() };
        let gpu = DeviceInfo { name: "Fast 9000".into(), kind: DeviceKind::Gpu, ..any };
        let both = [cpu, gpu];
        for (wanted, name) in [("auto", "Fast 9000"), ("cpu", "Slow"), ("fast", "Fast 9000")] {
            assert_eq!(choose(&both, wanted).unwrap().name, name);
        }
        assert_eq!(choose(&both[..1], "auto").unwrap().name, "Slow");
        assert!(choose(&both[..1], "gpu").unwrap_err().to_string().contains("found Slow (cpu:0)"));
        assert!(choose(&[], "auto").unwrap_err().to_string().contains("pocl-opencl-icd"));
    }
}
