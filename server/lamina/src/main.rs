//! The `lamina` program: its command line, configuration and REST API.

mod access;
mod amcp;
mod api;
mod authorities;
mod bench;
mod cli;
mod config;
mod demo;
mod ice_server;
mod listen;
mod log;
mod offline;
mod operator;
mod render;
mod schedule_file;
mod serve;
mod settings;
mod supervise;
mod tls;

use std::io::{self, Write};

use clap::CommandFactory;

use crate::cli::{Cli, Command};

fn main() -> ! {
    lamina_media::tune_allocator();
    lamina_gpu::keep_to_cpu_quota();
    lamina_gpu::avoid_full_driver_cache();
    let cli = Cli::read();
    // For the clients, which bring none. It fails only if there is one already.
    let _ = tokio_rustls::rustls::crypto::aws_lc_rs::default_provider().install_default();
    if !matches!(cli.command, Command::Serve(_) | Command::Demo(_) | Command::Operator(_)) {
        log::start_plain();
    }
    let code = match run(cli.command).and_then(|()| Ok(io::stdout().flush()?)) {
        Ok(()) => 0,
        // As in `lamina openapi | head`.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            0
        }
        Err(error) if error.is::<amcp::Restart>() => amcp::Restart::EXIT_CODE,
        Err(error) => {
            eprintln!("error: {error:#}");
            1
        }
    };
    lamina_media::exit(code)
}

fn run(command: Command) -> anyhow::Result<()> {
    let mut out = io::stdout();
    match command {
        Command::Serve(flags) => serve::run(flags, false),
        Command::Demo(flags) => serve::run(flags, true),
        Command::Token { name, rights, flags } => offline::token(&name, rights, flags, &mut out),
        Command::Check(subject) => offline::check(subject, &mut out),
        Command::Render(options) => render::run(options),
        Command::Import { file, options } => offline::import(&file, &options, &mut out),
        Command::FromCasparcg { file } => offline::from_casparcg(&file, &mut out),
        Command::Export(flags) => offline::export(flags, &mut out),
        Command::DrawSvg { width, height } => Ok(lamina_graphics::svg::serve([width, height])?),
        Command::Operator(options) => operator::run(options),
        Command::Crd => Ok(out.write_all(operator::definition().as_bytes())?),
        Command::Devices => list_devices(&mut out),
        Command::Bench(options) => bench::run(&options),
        Command::Openapi => Ok(out.write_all(api::openapi_yaml().as_bytes())?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lamina", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

fn list_devices(out: &mut impl Write) -> anyhow::Result<()> {
    let devices = lamina_gpu::devices();
    let chosen = lamina_gpu::choose(&devices, "auto")?;
    for device in &devices {
        let memory_gib = device.memory_bytes as f64 / f64::from(1 << 30);
        writeln!(out, "{} ({})", device.name, device.id)?;
        writeln!(out, "  {}, driver {}", device.platform, device.driver)?;
        writeln!(out, "  {} compute units, {memory_gib:.1} GiB", device.compute_units)?;
    }
    Ok(writeln!(out, "--device auto takes {}", chosen.name)?)
}
