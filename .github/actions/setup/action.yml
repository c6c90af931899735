name: Set up
description: Python, nox and the cached Quarto

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - run: pip install "nox[uv]"
      shell: bash
    - uses: actions/cache@v4
      with:
        path: ~/.cache/featurelift/quarto-*
        key: quarto-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('src/featurelift/rendering/quarto/installer.py') }}
