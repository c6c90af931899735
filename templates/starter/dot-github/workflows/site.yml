name: Site

on:
  push:
  pull_request:
  workflow_dispatch:

permissions: {}

concurrency:
  group: site-${{ github.ref }}
  # A deployment that has begun should finish.
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  PUBLISH: ${{ github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch) }}

jobs:
  build:
    # Other branches are built through their pull requests.
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    outputs:
      publish: ${{ env.PUBLISH }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
          cache: pip
      - run: pip install -r requirements.txt
      - name: Cache experiments, figures and pages
        uses: actions/cache@v6
        with:
          path: ~/.cache/featurelift/steps
          key: results-${{ runner.os }}-${{ github.sha }}
          restore-keys: results-${{ runner.os }}-
      - name: Read the site's address
        id: pages
        if: env.PUBLISH == 'true'
        uses: actions/configure-pages@v6
      - run: featurelift build --site-url "$SITE_URL"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - run: featurelift check
      - if: env.PUBLISH == 'true'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _site
      - if: env.PUBLISH != 'true'
        uses: actions/upload-artifact@v7
        with:
          name: site
          path: _site

  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 2 # a pull request is checked out as a merge, whose first parent is its base
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
          cache: pip
      - run: pip install -r requirements.txt
      - uses: actions/cache/restore@v6
        with:
          path: ~/.cache/featurelift/steps
          key: results-${{ runner.os }}-${{ github.event.pull_request.base.sha }}
          restore-keys: results-${{ runner.os }}-
      - run: featurelift review --against HEAD^1
      - run: cat _review/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: review
          path: _review

  deploy:
    needs: build
    if: needs.build.outputs.publish == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
