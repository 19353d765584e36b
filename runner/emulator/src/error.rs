//! CUDA's error codes, and the reasons for which a kernel stops.

use crate::process::note;
use std::ffi::CStr;

/// An error by the runtime's number. The driver shares most of them; see [`Code::for_driver`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Code(pub i32);

macro_rules! codes {
    ($($constant:ident $number:literal $runtime:literal $driver:literal $text:literal)*) => {
        impl Code {
            $(pub const $constant: Code = Code($number);)*

            /// The runtime's name, the driver's name and the description.
            pub fn words(self) -> Option<[&'static CStr; 3]> {
                match self {
                    $(Code::$constant => Some([$runtime, $driver, $text]),)*
                    _ => None,
                }
            }
        }
    };
}

codes! {
    SUCCESS 0 c"cudaSuccess" c"CUDA_SUCCESS" c"no error"
    INVALID_VALUE 1 c"cudaErrorInvalidValue" c"CUDA_ERROR_INVALID_VALUE" c"invalid argument"
    OUT_OF_MEMORY 2 c"cudaErrorMemoryAllocation" c"CUDA_ERROR_OUT_OF_MEMORY" c"out of memory"
    NOT_INITIALIZED 3 c"cudaErrorInitializationError" c"CUDA_ERROR_NOT_INITIALIZED" c"initialization error"
    INVALID_CONFIGURATION 9 c"cudaErrorInvalidConfiguration" c"CUDA_ERROR_INVALID_VALUE"
        c"invalid configuration argument"
    INVALID_PITCH 12 c"cudaErrorInvalidPitchValue" c"CUDA_ERROR_INVALID_VALUE" c"invalid pitch argument"
    INVALID_SYMBOL 13 c"cudaErrorInvalidSymbol" c"CUDA_ERROR_NOT_FOUND" c"invalid device symbol"
    INVALID_COPY_DIRECTION 21 c"cudaErrorInvalidMemcpyDirection" c"CUDA_ERROR_INVALID_VALUE"
        c"invalid copy direction for memcpy"
    MISSING_CONFIGURATION 52 c"cudaErrorMissingConfiguration" c"CUDA_ERROR_INVALID_VALUE"
        c"__global__ function call is not configured"
    INVALID_FUNCTION 98 c"cudaErrorInvalidDeviceFunction" c"CUDA_ERROR_INVALID_HANDLE" c"invalid device function"
    NO_DEVICE 100 c"cudaErrorNoDevice" c"CUDA_ERROR_NO_DEVICE" c"no CUDA-capable device is detected"
    INVALID_DEVICE 101 c"cudaErrorInvalidDevice" c"CUDA_ERROR_INVALID_DEVICE" c"invalid device ordinal"
    INVALID_CONTEXT 201 c"cudaErrorDeviceUninitialized" c"CUDA_ERROR_INVALID_CONTEXT" c"invalid device context"
    UNSUPPORTED_LIMIT 215 c"cudaErrorUnsupportedLimit" c"CUDA_ERROR_UNSUPPORTED_LIMIT"
        c"limit is not supported on this architecture"
    FILE_NOT_FOUND 301 c"cudaErrorFileNotFound" c"CUDA_ERROR_FILE_NOT_FOUND" c"file not found"
    INVALID_HANDLE 400 c"cudaErrorInvalidResourceHandle" c"CUDA_ERROR_INVALID_HANDLE" c"invalid resource handle"
    ILLEGAL_STATE 401 c"cudaErrorIllegalState" c"CUDA_ERROR_ILLEGAL_STATE"
        c"the operation cannot be performed in the present state"
    NOT_FOUND 500 c"cudaErrorSymbolNotFound" c"CUDA_ERROR_NOT_FOUND" c"named symbol not found"
    NOT_READY 600 c"cudaErrorNotReady" c"CUDA_ERROR_NOT_READY" c"device not ready"
    ILLEGAL_ADDRESS 700 c"cudaErrorIllegalAddress" c"CUDA_ERROR_ILLEGAL_ADDRESS"
        c"an illegal memory access was encountered"
    PEER_ACCESS_NOT_ENABLED 705 c"cudaErrorPeerAccessNotEnabled" c"CUDA_ERROR_PEER_ACCESS_NOT_ENABLED"
        c"peer access has not been enabled"
    CONTEXT_IS_DESTROYED 709 c"cudaErrorContextIsDestroyed" c"CUDA_ERROR_CONTEXT_IS_DESTROYED" c"context is destroyed"
    ASSERT 710 c"cudaErrorAssert" c"CUDA_ERROR_ASSERT" c"device-side assert triggered"
    ALREADY_REGISTERED 712 c"cudaErrorHostMemoryAlreadyRegistered" c"CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED"
        c"part or all of the requested memory range is already mapped"
    NOT_REGISTERED 713 c"cudaErrorHostMemoryNotRegistered" c"CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED"
        c"pointer does not correspond to a registered memory region"
    ILLEGAL_INSTRUCTION 715 c"cudaErrorIllegalInstruction" c"CUDA_ERROR_ILLEGAL_INSTRUCTION"
        c"an illegal instruction was encountered"
    MISALIGNED 716 c"cudaErrorMisalignedAddress" c"CUDA_ERROR_MISALIGNED_ADDRESS" c"misaligned address"
    INVALID_ADDRESS_SPACE 717 c"cudaErrorInvalidAddressSpace" c"CUDA_ERROR_INVALID_ADDRESS_SPACE"
        c"operation not supported on global/shared address space"
    INVALID_PC 718 c"cudaErrorInvalidPc" c"CUDA_ERROR_INVALID_PC" c"invalid program counter"
    LAUNCH_FAILURE 719 c"cudaErrorLaunchFailure" c"CUDA_ERROR_LAUNCH_FAILED" c"unspecified launch failure"
    COOPERATIVE_LAUNCH_TOO_LARGE 720 c"cudaErrorCooperativeLaunchTooLarge" c"CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE"
        c"too many blocks in cooperative launch"
    NOT_PERMITTED 800 c"cudaErrorNotPermitted" c"CUDA_ERROR_NOT_PERMITTED" c"operation not permitted"
    NOT_SUPPORTED 801 c"cudaErrorNotSupported" c"CUDA_ERROR_NOT_SUPPORTED" c"operation not supported"
    CAPTURE_UNSUPPORTED 900 c"cudaErrorStreamCaptureUnsupported" c"CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED"
        c"operation not permitted when stream is capturing"
    CAPTURE_INVALIDATED 901 c"cudaErrorStreamCaptureInvalidated" c"CUDA_ERROR_STREAM_CAPTURE_INVALIDATED"
        c"operation failed due to a previous error during capture"
    CAPTURE_MERGE 902 c"cudaErrorStreamCaptureMerge" c"CUDA_ERROR_STREAM_CAPTURE_MERGE"
        c"operation would result in a merge of separate capture sequences"
    CAPTURE_UNMATCHED 903 c"cudaErrorStreamCaptureUnmatched" c"CUDA_ERROR_STREAM_CAPTURE_UNMATCHED"
        c"capture was not ended in the same stream as it began"
    CAPTURE_UNJOINED 904 c"cudaErrorStreamCaptureUnjoined" c"CUDA_ERROR_STREAM_CAPTURE_UNJOINED"
        c"capturing stream has unjoined work"
    CAPTURE_ISOLATION 905 c"cudaErrorStreamCaptureIsolation" c"CUDA_ERROR_STREAM_CAPTURE_ISOLATION"
        c"dependency created on uncaptured work in another stream"
    CAPTURE_IMPLICIT 906 c"cudaErrorStreamCaptureImplicit" c"CUDA_ERROR_STREAM_CAPTURE_IMPLICIT"
        c"operation would make the legacy stream depend on a capturing blocking stream"
    CAPTURED_EVENT 907 c"cudaErrorCapturedEvent" c"CUDA_ERROR_CAPTURED_EVENT"
        c"operation not permitted on an event last recorded in a capturing stream"
    CAPTURE_WRONG_THREAD 908 c"cudaErrorStreamCaptureWrongThread" c"CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD"
        c"attempt to terminate a thread-local capture sequence from another thread"
    GRAPH_UPDATE_FAILURE 910 c"cudaErrorGraphExecUpdateFailure" c"CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE"
        c"the graph update was not performed because it included changes which violated constraints"
    INVALID_CLUSTER_SIZE 912 c"cudaErrorInvalidClusterSize" c"CUDA_ERROR_INVALID_CLUSTER_SIZE"
        c"a kernel launch error has occurred due to cluster misconfiguration"
    UNKNOWN 999 c"cudaErrorUnknown" c"CUDA_ERROR_UNKNOWN" c"unknown error"
}

impl Code {
    pub fn unless(self, condition: bool) -> Result<(), Code> {
        if condition { Ok(()) } else { Err(self) }
    }

    /// The `CUresult` for this error, since the driver lacks some of the runtime's numbers.
    pub fn for_driver(self) -> Code {
        match self {
            Code::INVALID_CONFIGURATION
            | Code::INVALID_PITCH
            | Code::INVALID_COPY_DIRECTION
            | Code::MISSING_CONFIGURATION => Code::INVALID_VALUE,
            Code::INVALID_SYMBOL => Code::NOT_FOUND,
            Code::INVALID_FUNCTION => Code::INVALID_HANDLE,
            shared => shared,
        }
    }
}

/// Tells the runner of a gap in the emulator, and gives the error for the call that met it.
pub fn unimplemented(what: &str) -> Code {
    note("unimplemented", what);
    Code::NOT_SUPPORTED
}

/// Something for the runner to know. The first line of the text is a summary, and the rest is detail.
#[derive(Debug)]
pub struct Report {
    pub kind: &'static str,
    pub text: String,
    /// False if the text would name source lines, had the PTX any.
    pub has_lines: bool,
}

impl Report {
    pub fn send(&self) {
        note(self.kind, &self.text);
        if !self.has_lines {
            note("unlocated", "compile with -lineinfo to see source lines");
        }
    }
}

pub type Outcome<T> = Result<T, Box<Stop>>;

/// Why a kernel ended early. It travels boxed, to keep the interpreter's results small.
#[derive(Debug)]
pub struct Stop {
    pub code: Code,
    pub cause: Cause,
    pub text: String,
    /// The lane of the running warp that caused it, if one stands out.
    pub lane: Option<usize>,
    pub has_lines: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The program broke a rule for which a GPU stops it too.
    Fault,
    /// It broke one that a GPU need not notice.
    Undefined,
    /// Threads wait for each other. A GPU would hang.
    Deadlock,
    Unimplemented,
    /// The program asked to stop: a trap or a failed assertion.
    Request,
}

impl Stop {
    #[cold]
    pub fn new(cause: Cause, code: Code, text: impl Into<String>) -> Box<Stop> {
        Box::new(Stop { code, cause, text: text.into(), lane: None, has_lines: true })
    }

    pub fn fault(code: Code, text: impl Into<String>) -> Box<Stop> {
        Stop::new(Cause::Fault, code, text)
    }

    pub fn undefined(text: impl Into<String>) -> Box<Stop> {
        Stop::new(Cause::Undefined, Code::LAUNCH_FAILURE, text)
    }

    pub fn unimplemented(text: impl Into<String>) -> Box<Stop> {
        Stop::new(Cause::Unimplemented, Code::NOT_SUPPORTED, text)
    }

    pub fn in_lane(mut self: Box<Stop>, lane: usize) -> Box<Stop> {
        self.lane.get_or_insert(lane);
        self
    }

    pub fn would_stop_a_gpu(&self) -> bool {
        self.cause == Cause::Fault
    }

    pub fn report(&self) -> Report {
        let kind = match self.cause {
            Cause::Fault => "fault",
            Cause::Undefined => "undefined",
            Cause::Deadlock => "deadlock",
            Cause::Unimplemented => "unimplemented",
            Cause::Request => "trap",
        };
        Report { kind, text: self.text.clone(), has_lines: self.has_lines || self.cause == Cause::Unimplemented }
    }
}
