"""Compiling kernels with numba. Importing this is slow, so only modules that are loaded on demand do."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(signature: str | None = None, *, brief: bool = False) -> Callable[[Kernel], Kernel]:
    """With a signature it compiles at once, else on first use. No fastmath: results must be exact.

    Other threads run meanwhile, unless it is `brief`: handing over would cost more than it does.
    """

    def compile_kernel(function: Kernel) -> Kernel:
        kernel = numba.njit(error_model="numpy", nogil=not brief)(function)
        with suppress(RuntimeError, OSError):  # with nowhere to keep it, each process compiles its own
            kernel.enable_caching()
        if signature:
            kernel.compile(signature)
            kernel.disable_compile()
        return cast(Kernel, kernel)

    return compile_kernel
