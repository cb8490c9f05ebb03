usage:
  mandatory-flags:
    desc: >-
      The rules import the package `humansearch`. Before running, install it from this repository,
      at the tag that you deploy, with `pip install git+URL@TAG`.
    flags: "--scheduler greedy"
  software-stack-deployment:
    conda: true
  report: true
