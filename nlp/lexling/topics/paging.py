"""Keeps a large mapped index from settling in the server's memory.

The system maps megabytes around each byte that is read, so a few scattered reads would make the whole file resident.
"""

import mmap
import sys

import numpy as np

from lexling.arrays import Array

REGION_BYTES, MOST_REGIONS = 2 * 2**20, 2


class Pager:
    """For the file that an array is mapped from. It does nothing for an array in memory, or for a small file."""

    def __init__(self, array: Array) -> None:
        owner: object = array
        while isinstance(owner, np.ndarray | memoryview):
            owner = owner.obj if isinstance(owner, memoryview) else owner.base
        self._mapping = owner if isinstance(owner, mmap.mmap) and len(owner) > REGION_BYTES * MOST_REGIONS else None
        self._regions: set[int] = set()

    def release(self) -> None:
        """The pages stay in the system's cache, and come back when they are read."""
        self._regions.clear()
        if self._mapping is not None and sys.platform != "win32":
            self._mapping.madvise(mmap.MADV_DONTNEED)

    def will_read(self, offset: int) -> None:
        if offset // REGION_BYTES not in self._regions and len(self._regions) >= MOST_REGIONS:
            self.release()
        self._regions.add(offset // REGION_BYTES)
