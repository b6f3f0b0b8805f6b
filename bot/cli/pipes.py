"""For the commands that print a line at a time, to a reader who may stop at any point."""

import errno
import os
import sys
from argparse import Namespace
from collections.abc import Callable

#: What a shell reports for a program that SIGPIPE or Ctrl-C ended.
PIPE_CLOSED, INTERRUPTED = 141, 130


def in_a_pipe(run: Callable[[Namespace], int]) -> Callable[[Namespace], int]:
    def quietly(args: Namespace) -> int:
        try:
            return run(args)
        except KeyboardInterrupt:
            return INTERRUPTED
        except OSError as error:
            # Python flushes once more as it exits, which would fail again, and noisily.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is how Windows says it.
                return PIPE_CLOSED
            print(f"Cannot write the output: {error.strerror}.", file=sys.stderr)
            return 1

    return quietly
