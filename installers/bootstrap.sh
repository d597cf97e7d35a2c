#!/usr/bin/env bash
# Takes a fresh Debian 12 or Ubuntu 24.04 to a built Shakedown.
set -euo pipefail

usage="Usage: installers/bootstrap.sh run [arguments]   install what is missing, build, open the window
       installers/bootstrap.sh test              install what is missing, build, run the tests
       installers/bootstrap.sh lint              check formatting, then run clang-tidy"

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(build-essential ca-certificates ccache cmake git ninja-build pkg-config
    qt6-base-dev qt6-charts-dev libqt6opengl6-dev libgl-dev libqt6sql6-sqlite
    qt6-qpa-plugins libgit2-dev nlohmann-json3-dev opencl-c-headers fonts-inter fonts-dejavu-core)
# The tests run real frameworks, and PoCL is their OpenCL device.
test_packages=(git-lfs libbenchmark-dev libgtest-dev ocl-icd-opencl-dev pocl-opencl-icd)
lint_packages=(clang-format-19 clang-tidy-19 python3)

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Assuming that these are installed: $*" >&2
        return
    fi
    local installed missing=() as_root=()
    # A name that one release has as a package, another has only as a Provides.
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr ' ,' '\n')
    for package in "$@"; do
        grep -qxF "$package" <<<"$installed" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        echo "Installing: ${missing[*]}"
        ((EUID == 0)) || as_root=(sudo)
        "${as_root[@]}" apt-get update
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y --no-install-recommends "${missing[@]}"
    fi
}

# build TARGET [configure options]
build() (
    cd "$root"
    cmake --preset release "${@:2}"
    cmake --build --preset release --parallel "$(nproc)" --target "$1"
)

case "${1:-}" in
run)
    install_missing "${build_packages[@]}"
    build programs
    exec "$root/build/release/bin/shakedown" "${@:2}"
    ;;
test)
    install_missing "${build_packages[@]}" "${test_packages[@]}"
    build all -DSHAKEDOWN_BUILD_TESTS=ON -DSHAKEDOWN_WERROR=ON
    cd "$root"
    ctest --preset release --parallel "$(nproc)"
    ;;
lint)
    install_missing "${build_packages[@]}" "${test_packages[@]}" "${lint_packages[@]}"
    "$root/.ci/lint"
    ;;
*)
    echo "$usage" >&2
    exit 2
    ;;
esac
