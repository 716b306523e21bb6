#!/usr/bin/env python3
"""usage: run_python.py [-B] PROGRAM ARGUMENT...

Runs a test program that is written in Python. As for the cmocka ones, TEST_FILTER in the environment
picks cases by name, and may hold * and ?. The "test_" before a name may be left out.
"""
import os
import runpy
import sys
import unittest

sys.dont_write_bytecode = True
sys.argv = sys.argv[2:] if sys.argv[1] == "-B" else sys.argv[1:]
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))

if pattern := os.environ.get("TEST_FILTER"):
    unittest.defaultTestLoader.testNamePatterns = [f"*.{pattern}", f"*.test_{pattern}"]

try:
    runpy.run_path(sys.argv[0], run_name="__main__")
except SystemExit as stop:
    NO_CASE_RAN = 5  # from Python 3.12 on; a filter mostly names a case of another program
    if not (pattern and stop.code == NO_CASE_RAN):
        raise
