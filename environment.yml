# From the top of a checkout: conda env create -f environment.yml && conda activate oriflamme && oriflamme lab
name: oriflamme
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - ipywidgets>=8.1
  - numba>=0.61
  - numpy>=2
  - packaging>=24.2
  - pandas>=2.2.2
  - plotly>=7
  - tqdm>=4.66
  - nbval>=0.11
  - pytest>=8
  - pip
  - pip:
      - jupyterlab>=4.7
      - -e .[test]
