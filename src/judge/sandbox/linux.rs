//! The parts of the sandbox that compile only on Linux, above all its seccomp filter.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Seek, Write};
use std::os::fd::OwnedFd;

use libc::*;
use rustix::fs::MemfdFlags;
use seccompiler::SeccompCmpOp::{self, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

/// The system calls that every program may make. Among those left out are the calls that open a
/// socket, lower a priority, look into another process, or hold memory outside any process.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files
    SYS_chdir, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_faccessat, SYS_faccessat2,
    SYS_fallocate, SYS_fchdir, SYS_fchmod, SYS_fchmodat, SYS_fcntl, SYS_fdatasync, SYS_flock,
    SYS_fstat, SYS_fstatfs, SYS_fsync, SYS_ftruncate, SYS_getcwd, SYS_getdents64, SYS_linkat,
    SYS_lseek, SYS_mkdirat, SYS_newfstatat, SYS_openat, SYS_pread64, SYS_preadv, SYS_pwrite64,
    SYS_pwritev, SYS_read, SYS_readlinkat, SYS_readv, SYS_renameat, SYS_renameat2, SYS_statfs,
    SYS_statx, SYS_symlinkat, SYS_truncate, SYS_umask, SYS_unlinkat, SYS_utimensat, SYS_write,
    SYS_writev,
    // Pipes and events
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_pipe2, SYS_ppoll,
    SYS_pselect6, SYS_recvfrom, SYS_sendto,
    // Memory
    SYS_brk, SYS_madvise, SYS_membarrier, SYS_mincore, SYS_mlock, SYS_mmap, SYS_mprotect,
    SYS_mremap, SYS_msync, SYS_munlock, SYS_munmap,
    // Threads and signals
    SYS_execve, SYS_exit, SYS_exit_group, SYS_futex, SYS_kill, SYS_prctl, SYS_restart_syscall,
    SYS_rseq, SYS_rt_sigaction, SYS_rt_sigpending, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sched_setaffinity, SYS_sched_yield,
    SYS_set_robust_list, SYS_set_tid_address, SYS_sigaltstack, SYS_tgkill, SYS_tkill, SYS_wait4,
    SYS_waitid,
    // Time
    SYS_clock_getres, SYS_clock_gettime, SYS_clock_nanosleep, SYS_getitimer, SYS_gettimeofday,
    SYS_nanosleep, SYS_setitimer, SYS_timer_create, SYS_timer_delete, SYS_timer_settime, SYS_times,
    // Facts about itself
    SYS_getcpu, SYS_getegid, SYS_geteuid, SYS_getgid, SYS_getgroups, SYS_getpgid, SYS_getpid,
    SYS_getppid, SYS_getpriority, SYS_getrandom, SYS_getresgid, SYS_getresuid, SYS_getrusage,
    SYS_getsid, SYS_gettid, SYS_getuid, SYS_prlimit64, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sysinfo, SYS_uname,
];

/// Older forms of the same calls, which ARM64 never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    SYS_access, SYS_alarm, SYS_arch_prctl, SYS_chmod, SYS_creat, SYS_dup2, SYS_epoll_create,
    SYS_epoll_wait, SYS_getpgrp, SYS_getrlimit, SYS_link, SYS_lstat, SYS_mkdir, SYS_open, SYS_pause,
    SYS_pipe, SYS_poll, SYS_readlink, SYS_rename, SYS_rmdir, SYS_select, SYS_stat, SYS_symlink,
    SYS_time, SYS_unlink,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

/// The flags of `clone` that make a namespace.
const NAMESPACES: c_int = CLONE_NEWCGROUP
    | CLONE_NEWIPC
    | CLONE_NEWNET
    | CLONE_NEWNS
    | CLONE_NEWPID
    | CLONE_NEWUSER
    | CLONE_NEWUTS;

/// Readies this process to start sandboxes.
pub(super) fn prepare_process() -> anyhow::Result<()> {
    // A file that the judge inherited from its own parent must not be handed on.
    close_fds::set_fds_cloexec_threadsafe(3, &[]);
    // The first process of a sandbox outlives bubblewrap, and the judge has to wait for its end.
    Ok(rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?)
}

/// A file that has no path, and is gone when it is closed.
pub(super) fn memory_file(bytes: &[u8]) -> anyhow::Result<OwnedFd> {
    let mut file = File::from(rustix::fs::memfd_create("sandbox", MemfdFlags::CLOEXEC)?);
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file.into())
}

/// The filter, in the form that bubblewrap reads.
///
/// Any other call fails as if the kernel did not have it. The C library then falls back from
/// `clone3`, whose flags a filter cannot see, to `clone`.
pub(super) fn filter(may_start_processes: bool) -> anyhow::Result<Vec<u8>> {
    let mut rules: BTreeMap<c_long, Vec<SeccompRule>> =
        ALLOWED.iter().chain(OLDER_FORMS).map(|&call| (call, Vec::new())).collect();
    // Stdout is a terminal. A program may not type into it, or give it another driver.
    #[allow(clippy::unnecessary_cast, reason = "with musl, these numbers have another type")]
    rules.insert(SYS_ioctl, only_if(1, [(Ne, TIOCSTI as u64), (Ne, TIOCSETD as u64)])?);
    rules.insert(SYS_socketpair, only_if(0, [(SeccompCmpOp::Eq, AF_UNIX as u64)])?);
    if may_start_processes {
        rules.insert(SYS_clone, only_if(0, [(MaskedEq(NAMESPACES as u64), 0)])?);
        // `posix_spawn` may set a child's ids to those that it has already.
        rules.extend([SYS_setresuid, SYS_setresgid].map(|call| (call, Vec::new())));
        #[cfg(target_arch = "x86_64")]
        rules.extend([SYS_fork, SYS_vfork].map(|call| (call, Vec::new())));
    } else {
        // With CLONE_VFORK, a thread could sleep in a state that the meter takes for a disk's delay.
        let flags = MaskedEq((NAMESPACES | CLONE_THREAD | CLONE_VFORK) as u64);
        rules.insert(SYS_clone, only_if(0, [(flags, CLONE_THREAD as u64)])?);
    }
    let (refuse, processor) = (SeccompAction::Errno(ENOSYS as u32), std::env::consts::ARCH);
    let filter = SeccompFilter::new(rules, refuse, SeccompAction::Allow, processor.try_into()?)?;
    let steps = BpfProgram::try_from(filter)?.into_iter();
    Ok(steps
        .flat_map(|it| [&it.code.to_ne_bytes()[..], &[it.jt, it.jf], &it.k.to_ne_bytes()].concat())
        .collect())
}

/// Allows a call only if its argument with that index passes all the comparisons.
fn only_if<const N: usize>(
    argument: u8,
    comparisons: [(SeccompCmpOp, u64); N],
) -> anyhow::Result<Vec<SeccompRule>> {
    let conditions = comparisons.into_iter().map(|(operator, value)| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, operator, value)
    });
    Ok(vec![SeccompRule::new(conditions.collect::<Result<_, _>>()?)?])
}
