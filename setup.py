import os
import platform
import sysconfig
from copy import copy
from pathlib import Path
from runpy import run_path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MACHINE_MACROS = {"_neon": "__aarch64__", "_avx2": "__x86_64__"}
HAS_STABLE_ABI = platform.python_implementation() == "CPython" and not any(
    sysconfig.get_config_vars("Py_GIL_DISABLED", "Py_DEBUG")
)
# Four compilers at once peak near 300 MiB. The system and pip need their share too.
MEMORY_PER_COMPILER = 256 << 20


class BuildBackends(build_ext):
    """Compiles each source through a file that includes it, one for each backend.

    Backends share sources, and setuptools names an object file after its source. The file also
    leaves a vector backend empty in the other machine's half of a universal2 module.
    """

    def build_extensions(self) -> None:
        self.compiler.src_extensions.append(".S")
        super().build_extensions()

    def build_extension(self, ext: Extension) -> None:
        wrapped = copy(ext)
        wrapped.sources = [self.wrap(ext.name, Path(source)) for source in ext.sources]
        wrapped.depends = [*ext.depends, *map(str, ext.sources)]
        super().build_extension(wrapped)

    def wrap(self, module: str, source: Path) -> str:
        condition = MACHINE_MACROS.get(module.rpartition(".")[2], 1)
        text = f'#if {condition}\n#include "{source.resolve()}"\n#endif\n'
        wrapper = Path(self.build_temp, module, "-".join(source.parts[-3:]))
        if not wrapper.exists() or wrapper.read_text("utf-8") != text:
            wrapper.parent.mkdir(exist_ok=True)
            wrapper.write_text(text, "utf-8")
        return str(wrapper)


backends = ["ref", *run_path("build_ffi.py")["vector_backends"]()]
modules = [f"build_ffi.py:{kind}_{backend}" for kind in ("kem", "sign") for backend in backends]
memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
compilers = max(1, min(len(modules), memory // MEMORY_PER_COMPILER))
setup(
    cffi_modules=modules,
    cmdclass={"build_ext": BuildBackends},
    options={
        "build_ext": {"parallel": str(compilers)},
        "bdist_wheel": {"py_limited_api": "cp310" if HAS_STABLE_ABI else ""},
    },
)
