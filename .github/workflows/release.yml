# A tag such as v0.2.0 makes a draft release, with an archive and a checksum for each system.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  archive:
    strategy:
      matrix:
        include:
          # The program runs on any Linux whose glibc is as new as that of its builder.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # Without this, the program would need Microsoft's C runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      # Templates are embedded, and must have the same line ends on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update && rustup default stable && rustup target add "$TARGET"
      - name: Check that the tag names the crate's version
        run: id=$(cargo pkgid) && test "v${id##*[#@]}" = "$GITHUB_REF_NAME"
      - run: .ci/archives "$TARGET"
      - name: Build the sample book with the new program
        if: matrix.target != 'x86_64-apple-darwin'
        run: '"target/$TARGET/archive/rotnbook" build --strict samples/book --output "$RUNNER_TEMP/book"'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/archives
          if-no-files-found: error
  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum --check ./*.sha256
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "rotnbook $GITHUB_REF_NAME" --notes "See CHANGELOG.md." ./rotnbook-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
