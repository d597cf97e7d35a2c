set -euo pipefail
export PREFIX="${HOME}/opt" JOBS=$(nproc) N=$((1 + 2))
tools=(cmake "ninja-build")
if [ "$RUNNER_OS" == 'Linux' ] && ! command -v gcc >/dev/null 2>&1; then
  sudo apt-get install -y "${tools[@]}" g++-{12,13} \
    libz-dev
elif [[ $RUNNER_OS =~ ^mac ]]; then brew install llvm@17
fi
build() { cmake -B "$1" -DCMAKE_INSTALL_PREFIX=${PREFIX:-/usr} && cmake --install "$1"; }
for type in Debug Release; do (cd src; build "b/${type,,}") || exit 1; done
case "${CC##*/}" in gcc*|cc) echo "A=`pwd`" >> $GITHUB_ENV ;; *) shift 2 ;; esac
cat <<-END | tee notes.txt
	${PREFIX%/opt} ${PREFIX:1:3} $'a\n'
	END
while read -r line; do rm -rf "$line"; done < <(find . -name '*.o' -exec ls {} \;)
source ./called.sh one
make -C src -f called.mk install
timeout 60 env A=1 bash -c 'ctest -j2' &
