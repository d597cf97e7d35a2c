#!/bin/sh
# Writes the samples in this folder: libraries that import and export a little, and GPU code.
set -eu
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

echo 'int needed(void) { return 1; }' >needed.c
echo 'int needed(void); int offered(void) { return needed(); }' >sample.c
echo 'V1 { global: *; };' >versions
for bits in 32 64; do
    link="gcc -m$bits -Os -fPIC -shared -nostdlib -s -Wl,--version-script=versions,-z,noseparate-code,-z,norelro"
    $link needed.c -Wl,-soname,libneeded.so -o libneeded.so
    $link sample.c libneeded.so -Wl,-soname,libsample.so,-rpath,/opt/lib -o "$out/elf$bits.bin"
done

printf 'LIBRARY sample.dll\nEXPORTS\noffered\nforwarded = needed.needed\n' >sample.def
link="x86_64-w64-mingw32-gcc -Os -shared -nostdlib -s -Wl,--no-insert-timestamp,--entry=0"
$link needed.c -o needed.dll
$link sample.c sample.def needed.dll -o "$out/pe64.bin"

python3 - >"$out/gpu.bin" <<'END'
import struct, sys
entries = b"".join(struct.pack("<HxxII16xI32x", kind, 64, 0, chip) for kind, chip in [(1, 75), (2, 90)])
sys.stdout.buffer.write(struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(entries)) + entries
                        + b"hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-")
END
chmod -x "$out"/*.bin
