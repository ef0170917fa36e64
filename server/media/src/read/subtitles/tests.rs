mod embedded;
mod sidecars;
