from runpy import run_path

from setuptools import setup

backends = run_path("build_ffi.py")["target_backends"]()
setup(cffi_modules=[f"build_ffi.py:{backend}" for backend in backends])
