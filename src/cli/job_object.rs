//! Makes Windows end the program's children with it.

use std::io;
use std::ptr::null;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

/// An engine starts suspended, and only then joins a job object of its own. If we were killed in
/// between, it would stay suspended for ever. In our job object it is from its very start.
pub(super) fn enter() {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits));
    // SAFETY: the only pointer that is read is to `limits`, whose kind and size go with it. The
    // handle is never closed, so it goes when the process does.
    let has_entered = unsafe {
        let job = CreateJobObjectW(null(), null());
        !job.is_null()
            && SetInformationJobObject(job, kind, (&raw const limits).cast(), size as u32) != 0
            && AssignProcessToJobObject(job, GetCurrentProcess()) != 0
    };
    if !has_entered {
        log::warn!("cannot enter a job object: {}", io::Error::last_os_error());
    }
}
