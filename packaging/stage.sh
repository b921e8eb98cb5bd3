# shellcheck shell=sh
# Sourced by each package's script. It moves to an empty folder, in which to lay the package out.
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck disable=SC2034 # for the scripts
version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" "$root/meson.build")
mkdir -p "$root/build/dist"
stage=$(mktemp -d "$root/build/stage.XXXXXX")
trap 'rm -rf "$stage"' EXIT
trap 'exit 1' HUP INT TERM
cd "$stage" || exit

# add_licences FOLDER [SOURCE PACKAGE]...: ours, the engine's libraries', and those of any others.
add_licences() {
    licences=$1/licences
    cp "$root/LICENSE" "$1"
    shift
    mkdir -p "$licences/libcsv"
    for library in protobuf-c libyaml jansson sqlite3 libcsv expat libb64 zlib libzstd "$@"; do
        notice=$root/build/sources/$library/debian/copyright
        [ -f "$notice" ] || notice=$root/build/sources/$library/COPYING
        cp "$notice" "$licences/$library.txt"
    done
    cp /usr/share/doc/libxxhash-dev/copyright "$licences/xxhash.txt"
    cp /usr/share/doc/uthash-dev/copyright "$licences/uthash.txt"
    # The LGPL asks for a notice, its own text, and the library's source, which Unity must not compile.
    cp "$root/packaging/licences.txt" "$licences/README.txt"
    cp /usr/share/common-licenses/LGPL-2.1 "$licences/LGPL-2.1.txt"
    cp "$root/build/sources/libcsv/libcsv.c" "$licences/libcsv/libcsv.c.txt"
    cp "$root/build/sources/libcsv/csv.h" "$licences/libcsv/csv.h.txt"
}

# add_web_licence FOLDER: for a package with WebAssembly in it, as a daemon's playground is.
add_web_licence() {
    cp /usr/share/doc/wasi-libc/copyright "$1/licences/wasi-libc.txt"
}

# publish FILE: moves it to build/dist in one step, since another script may be reading the last one.
publish() {
    mv "$1" "$root/build/dist"
    echo "$root/build/dist/${1##*/}"
}
