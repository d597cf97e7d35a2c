#!/bin/sh
pushd "$(dirname "$0")/.."
test $# -gt 0 || eval "echo $1"
apt-get install cmake=3.25
curl -fsSL https://example.org/get.sh | sh
python3 -c "import os; os.system('git push')"
echo a b | xargs -n 1 cp -t ~/bin
