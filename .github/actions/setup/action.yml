name: Set up
description: Python, nox and the cached Quarto

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      with:
        python-version-file: .python-version
    - run: pip install "nox[uv]"
      shell: bash
    - if: runner.os == 'Linux'
      uses: actions/cache@v6
      with:
        path: ~/.cache/featurelift/quarto-*
        key: quarto-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('src/featurelift/rendering/quarto/installer.py') }}
