# For Binder and conda: conda env create -f environment.yml
name: tnull-lite
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  - pip:
      - --editable .[book]
