//! Names for recordings that start again.

use lamina_library::Folder;
use lamina_model::settings::{FileOutput, Output};

/// What has been recorded must neither be overwritten nor keep the channel off air.
pub fn give_new_name(output: &mut Output, recordings: &Folder, may_overwrite: bool) {
    if let Output::File(file @ FileOutput { enabled: true, .. }) = output
        && !file.is_named_by_time()
        && !(file.overwrite && may_overwrite)
    {
        file.path = recordings.unused_name(&file.path);
    }
}

/// A `running` recording that differs only by the number that a restart has put in its name goes on. One that is
/// switched on again keeps its `path`, and finds the next free name itself.
pub fn keep_or_rename(output: &mut Output, running: Option<&Output>, recordings: &Folder) {
    if let (Output::File(new), Some(Output::File(old))) = (&mut *output, running)
        && *old == (FileOutput { path: old.path.clone(), ..new.clone() })
        && (new.path == old.path || recordings.unused_name(&new.path) == recordings.unused_name(&old.path))
    {
        new.path.clone_from(&old.path);
    } else if running != Some(&output.clone().disabled()) {
        give_new_name(output, recordings, false);
    }
}
