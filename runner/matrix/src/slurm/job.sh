#!/bin/sh
# One job of `cudatest run --slurm`. Exit code 1 means bad results, and a build with those still has its archive.
"$@"
test "$?" -le 1
