//! Many servers: a client for another's API, the Lease that chooses the active one of a pair, and the `Channel` resource
//! with its operator. The only user of Kubernetes.

mod lease;
mod operator;
mod remote;
mod resource;

pub use lease::{Lease, Look, holder_name};
pub use operator::{OperatorSettings, operate};
pub use remote::{Remote, RemoteError};
pub use resource::definition;
