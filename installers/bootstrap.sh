#!/usr/bin/env bash
# Takes a fresh Debian 12 or Ubuntu 24.04 to a built Shakedown.
set -euo pipefail

usage="Usage: installers/bootstrap.sh run [arguments]   install what is missing, build, open the window
       installers/bootstrap.sh test              install what is missing, build, run the tests
       installers/bootstrap.sh test-sanitize     fuzz the parsers and run some tests under ASan and UBSan
       installers/bootstrap.sh test-windows      compile for Windows, run the tests under Wine
       installers/bootstrap.sh package           make the .deb and the tarball
       installers/bootstrap.sh lint              check formatting, then run clang-tidy"

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/shakedown-build

build_packages=(build-essential ca-certificates ccache cmake git ninja-build
    qt6-base-dev qt6-charts-dev libqt6opengl6-dev libgl-dev libqt6sql6-sqlite
    qt6-qpa-plugins libarchive-dev libgit2-dev nlohmann-json3-dev opencl-c-headers libvulkan-dev
    libyaml-cpp-dev qtkeychain-qt6-dev zlib1g-dev fonts-inter fonts-dejavu-core)
# The tests run real frameworks and build systems, and PoCL and lavapipe are their devices.
test_packages=(bazel-bootstrap cargo catch2 clang cmark-gfm doctest-dev g++-mingw-w64-x86-64-posix
    gcovr gdb git-lfs glslang-tools lcov libamdhip64-dev libarchive-tools libbenchmark-dev
    libboost-test-dev libclang-rt-dev libgtest-dev lld lldb llvm mesa-vulkan-drivers meson munge
    ocl-icd-opencl-dev openssl pocl-opencl-icd poppler-utils python3-coverage python3-jsonschema
    python3-pip python3-pytest python3-pytest-benchmark python3-setuptools python3-venv python3-wheel
    slurm-client slurmctld slurmd vulkan-validationlayers wine wine64)
windows_packages=(catch2 doctest-dev dpkg-dev g++-mingw-w64-x86-64-posix googletest
    libz-mingw-w64-dev lld llvm mesa-vulkan-drivers tcl wine wine64 xvfb)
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

# build PRESET TARGET [configure options]
build() (
    cd "$root"
    cmake --preset "$1" "${@:3}"
    cmake --build --preset "$1" --parallel "$(nproc)" --target "$2"
)

# Sets SHAKEDOWN_MINGW_PREFIX, which the windows presets read, and fills that folder if need be.
provide_windows_dependencies() {
    local scripts=$root/installers/windows key
    key=$({
        cat "$scripts/cross_dependencies.sh" "$scripts/mingw.cmake"
        dpkg-query -W qt6-base-dev qt6-charts-dev libarchive-dev libgit2-dev libyaml-cpp-dev \
            qtkeychain-qt6-dev g++-mingw-w64-x86-64-posix
    } | sha256sum | cut -c 1-12)
    export SHAKEDOWN_MINGW_PREFIX=$cache/mingw-$key
    if [[ ! -e $SHAKEDOWN_MINGW_PREFIX/complete ]]; then
        echo "Building Qt for Windows in $SHAKEDOWN_MINGW_PREFIX. This is done once."
        rm -rf "$cache"/mingw-* "$root"/build/{windows,lint-windows}
        "$scripts/cross_dependencies.sh" "$SHAKEDOWN_MINGW_PREFIX"
        touch "$SHAKEDOWN_MINGW_PREFIX/complete"
    fi
    cp -ru /usr/include/{vulkan,vk_video} "$SHAKEDOWN_MINGW_PREFIX/include"
}

# Sets catch2_3 to a prefix with Catch2 3, which Debian 12 lacks, if micromamba is there to get it.
provide_catch2_3() {
    catch2_3=
    if [[ -e /usr/include/catch2/catch.hpp ]] && command -v micromamba >/dev/null; then
        catch2_3=$cache/catch2-3
        [[ -d $catch2_3/include/catch2 ]] ||
            micromamba create --yes --quiet --prefix "$catch2_3" --channel conda-forge 'catch2>=3'
    fi
}

# Sets conan_folder to a folder with Conan 2, which Debian lacks, if micromamba is there to get it.
provide_conan() {
    conan_folder=
    if command -v micromamba >/dev/null; then
        conan_folder=$cache/conan/bin
        [[ -e $conan_folder/conan ]] ||
            micromamba create --yes --quiet --prefix "$cache/conan" --channel conda-forge conan=2.17
    fi
}

# Sets cuda_headers to a folder with the headers of CUDA, CUPTI and NVML, if micromamba is there to
# get them. Their prefix has ptxas too.
provide_cuda_headers() {
    cuda_headers=
    if [[ $(uname -m) == x86_64 ]] && command -v micromamba >/dev/null; then
        local prefix=$cache/cuda
        cuda_headers=$prefix/targets/x86_64-linux/include
        if [[ ! -e $prefix/complete ]]; then
            rm -rf "$prefix"
            micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
                cuda-version=13.2 cuda-crt cuda-cudart-dev cuda-cupti-dev cuda-nvcc-tools cuda-nvml-dev
            touch "$prefix/complete"
        fi
    fi
}

# In a Wine prefix and on an X display of its own, which nothing outlives. Wine has no Vulkan, and so
# no Direct3D 12, without a display.
test_under_wine() (
    cd "$root"
    export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEPATH=$SHAKEDOWN_MINGW_PREFIX/bin
    export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
    unset DISPLAY WAYLAND_DISPLAY
    # The same device on every machine, whatever GPU it has.
    VK_ICD_FILENAMES=$(echo /usr/share/vulkan/icd.d/lvp_icd*.json | tr ' ' :)
    export VK_ICD_FILENAMES
    # Left to choose, Xvfb starts at :0 and can take the socket of a desktop that is using it.
    display=200
    while [[ -e /tmp/.X11-unix/X$display || -e /tmp/.X$display-lock ]]; do
        display=$((display + 1))
    done
    exec {ready}< <(exec Xvfb ":$display" -displayfd 1 -nolisten tcp -noreset 2>/dev/null)
    xvfb=$!
    trap 'wineserver --kill || true; kill "$xvfb" 2>/dev/null && wait "$xvfb" || true' EXIT
    if ! read -r -t 60 -u "$ready"; then
        echo "Xvfb did not start." >&2
        exit 1
    fi
    export DISPLAY=:$display
    mkdir -p "$WINEPREFIX"
    # Started here, Wine's own services do not hold on to a test's output.
    wineserver --persistent || true
    wineboot --init >/dev/null 2>&1
    winecfg -v win10 >/dev/null 2>&1
    # Tests crash programs on purpose, and nobody is there to close a dialog.
    wine reg add 'HKCU\Software\Wine\WineDbg' /v ShowCrashDialog /t REG_DWORD /d 0 /f >/dev/null 2>&1
    ctest --preset windows --parallel "$(nproc)"
)

case "${1:-}" in
run)
    install_missing "${build_packages[@]}"
    build release programs -DSHAKEDOWN_BUILD_TESTS=OFF
    exec "$root/build/release/bin/shakedown" "${@:2}"
    ;;
test)
    install_missing "${build_packages[@]}" "${test_packages[@]}"
    provide_catch2_3
    provide_conan
    provide_cuda_headers
    build release all -DSHAKEDOWN_BUILD_TESTS=ON -DSHAKEDOWN_WERROR=ON -DSHAKEDOWN_CATCH2_3="$catch2_3" \
        -DSHAKEDOWN_CONAN_FOLDER="$conan_folder" -DSHAKEDOWN_CUDA_HEADERS="$cuda_headers"
    cd "$root"
    ctest --preset release --parallel "$(nproc)"
    ;;
test-sanitize)
    install_missing "${build_packages[@]}" "${test_packages[@]}"
    cd "$root"
    cmake --preset sanitize
    cmake --build --preset sanitize --parallel "$(nproc)"
    ctest --preset sanitize --parallel "$(nproc)"
    ;;
test-windows)
    install_missing "${build_packages[@]}" "${windows_packages[@]}"
    provide_windows_dependencies
    build windows all -DSHAKEDOWN_WERROR=ON
    test_under_wine
    ;;
package)
    install_missing "${build_packages[@]}" dpkg-dev file
    build release programs -DSHAKEDOWN_BUILD_TESTS=OFF
    cd "$root/build/release"
    cpack
    ;;
lint)
    install_missing "${build_packages[@]}" "${test_packages[@]}" "${windows_packages[@]}" \
        "${lint_packages[@]}"
    provide_windows_dependencies
    provide_cuda_headers
    (cd "$root" && cmake --preset lint -DSHAKEDOWN_CUDA_HEADERS="$cuda_headers" >/dev/null)
    "$root/.ci/lint"
    ;;
*)
    echo "$usage" >&2
    exit 2
    ;;
esac
