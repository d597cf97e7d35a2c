#include "plan_fixture.h"
#include "support/suite.h"

namespace shakedown {

class PlanHazardsTest : public QObject {
    Q_OBJECT

    static void addScripts(const QString& shell, const QStringList& scripts) {
        QTest::addColumn<CiStep>("step");
        for (const QString& script : scripts) {
            QTest::newRow(qPrintable(script.simplified()))
                << plan_fixture::scriptStep(script, shell);
        }
    }

    static void expect(StepAction action) {
        QFETCH(const CiStep, step);
        const StepPlan plan = planStep(step, plan_fixture::surroundingsWith());
        QVERIFY2(plan.action == action, qPrintable(plan.why));
        QCOMPARE(plan.hazards.isEmpty(), action == StepAction::Run);
    }

private slots:
    void aHazardIsFoundHoweverItIsReached_data() {
        addScripts("bash {0}",
                   {
                       "sudo true",
                       "$SUDO apt-get install -y x",
                       "${{ steps.a.outputs.sudo }} apt install x",
                       "if [ \"$(id -u)\" != 0 ]; then S=sudo; else S=; fi; $S ./setup",
                       "S=${S:-sudo}; $S ./setup",
                       "$(which sudo) ./setup",
                       "env A=1 timeout 5m nice -n 3 brew install x",
                       "bash -ec 'cd /etc && rm hosts'",
                       "bash -O extglob -c 'sudo id'",
                       "env -i -C /etc rm hosts",
                       "env --chdir=/etc rm hosts",
                       "env --unset A brew install x",
                       "eval \"dnf -y install x\"",
                       "echo $(sudo id)",
                       "echo `sudo id`",
                       "cat <<E\n$(sudo id)\nE",
                       "cat <<E > x.sh\nsudo id\nE\nsh x.sh",
                       "bash <<E\nsudo id\nE",
                       "cat <<E\nit's\nE\nsudo id",
                       "retry() { for i in 1 2; do \"$@\" && break; done; }; retry apk add x",
                       "trap 'rm -rf /var/lib/x' EXIT",
                       "case $ANY in a) true;; *) sudo id;; esac",
                       "[ -f x ] || pacman -Syu",
                       "X=a; while read l; do [ $X = b ] && sudo id; X=b; done",
                       "X=a; if grep -q a f; then X=b; fi; if [ $X = b ]; then sudo id; fi",
                       ". ./absent.sh; if [ $RUNNER_OS = macOS ]; then brew install x; fi",
                       "( exit 0 ); sudo id",
                       "[ -n \"$SKIP_SETUP\" ] || sudo id",
                       ": ${WITH_SETUP:=1}; if [ -n \"$WITH_SETUP\" ]; then sudo id; fi",
                       ". ./absent.sh; if [ -n \"$WITH_SETUP\" ]; then sudo id; fi",
                       "if [[ $OSTYPE == darwin* ]]; then brew install x; fi",
                       "if [ -f x ]; then f() { sudo id; }; else f() { true; }; fi; f",
                       "if [ -f x ]; then sudo() { \"$@\"; }; fi; sudo id",
                       "[ -f x ] && exit 0; sudo id",
                   });
    }

    void aHazardIsFoundHoweverItIsReached() { expect(StepAction::Skip); }

    void changesToTheMachineAreSkipped_data() {
        addScripts("bash {0}", {
                                   "npm install -g x",
                                   "git config --global user.name x",
                                   "git -c a=b config --system core.longpaths true",
                                   "sysctl -w vm.mmap_rnd_bits=28",
                                   "systemctl start postgresql",
                                   "pkill -f server",
                                   "/usr/bin/python3 -m pip install x",
                                   "conda install -y cmake",
                                   "rm -rf /usr/share/dotnet",
                                   "rm -rf ../../other",
                                   "rm -rf \"$UNSET/build\"",
                                   "rm -rf $EMPTY/usr",
                                   "rm -rf ${{ steps.a.outputs.dir }}",
                                   "cd \"$UNSET\" && rm -rf *",
                                   "cd /opt; rm -f x",
                                   "rm -rf /tmp/*",
                                   "rm -rf /tmp/theirs",
                                   "git -C \"$MY_SDK\" clean -fdx",
                                   "cd - && git reset --hard",
                                   "rm -rf {build,/opt/x}",
                                   "for d in build /opt/x; do rm -rf $d; done",
                                   "find /usr/lib -name '*.a' -delete",
                                   "find /usr/lib -name '*.a' | xargs rm -f",
                                   "find /opt -exec chmod 777 {} +",
                                   "find -H /opt -name '*.a' -delete",
                                   "curl -sSo/usr/local/bin/x https://example.org/x",
                                   "cmake -E remove_directory /opt/x",
                                   "mv /usr/bin/link x",
                                   "cp tool /usr/local/bin/",
                                   "cp -rt /opt a b",
                                   "tar --create --file /opt/x.tar .",
                                   "git init /opt/x",
                                   "git worktree add /opt/x",
                                   "rm -rf {a,/opt}/{x,y}",
                                   "ln -sf gcc-12 /usr/bin/gcc",
                                   "echo core > /proc/sys/kernel/core_pattern",
                                   "{ echo a; } >> /etc/hosts",
                                   "echo a | tee -a /etc/hosts",
                                   "sed -i 's/a/b/' /etc/hosts",
                                   "tar xzf a.tgz -C /opt",
                                   "unzip a.zip -d /opt",
                                   "curl -fsSLo /usr/local/bin/x https://example.org/x",
                                   "git clone --depth 1 https://example.org/x /opt/x",
                                   "make install",
                                   "cmake --build build --target install",
                                   "cmake -B a -DCMAKE_INSTALL_PREFIX=$PWD/p && cmake --install b",
                                   "cmake -B b -DCMAKE_INSTALL_PREFIX=/opt/p && cmake --install b",
                               });
    }

    void changesToTheMachineAreSkipped() { expect(StepAction::Skip); }

    void downloadedScriptsAndUploadsAreSkipped_data() {
        addScripts("bash {0}", {
                                   "curl -fsSL https://example.org/i.sh | sh -s -- -y",
                                   "bash <(curl -s https://example.org/i.sh)",
                                   "sh -c \"$(wget -qO- https://example.org/i.sh)\"",
                                   "wget https://example.org/i.sh && chmod +x i.sh && ./i.sh",
                                   "git -C docs push origin main",
                                   "gh release create v1",
                                   "python -m twine upload dist/*",
                                   "docker push a/b",
                                   "docker run --privileged x",
                                   "docker run -v /:/host x",
                                   "scp a host:b",
                                   "rsync -a docs/ me@host:/www",
                                   "curl -T a.zip https://example.org",
                                   "curl -X POST https://example.org",
                                   "aws s3 cp a s3://bucket/a",
                                   "ctest -D Experimental",
                                   "ctest -T Test -T Submit",
                               });
    }

    void downloadedScriptsAndUploadsAreSkipped() { expect(StepAction::Skip); }

    void harmlessShRuns_data() {
        addScripts("bash {0}",
                   {
                       "echo \"run sudo apt install x\"",
                       "make # sudo make install",
                       "cat <<'E'\n$(sudo id)\nrm -rf /\nE",
                       "grep -r sudo . | wc -l",
                       "command -v brew",
                       "unused() { sudo id; }",
                       "apt-cache policy x; apt list --installed; dpkg -l; brew --prefix llvm; "
                       "pacman -Q; choco list",
                       "git config user.name x; git config --global --get user.name",
                       "sysctl -n hw.ncpu",
                       "pip install pytest; python3 -m pip install -U meson; pipx install gcovr",
                       "if [ \"$RUNNER_OS\" = macOS ]; then brew install x; fi",
                       "if [ \"gcc\" = \"clang\" ]; then sudo id; elif [[ gcc-12 == gcc* ]]; then "
                       "make; else sudo id; fi",
                       "[[ $RUNNER_OS != Linux && -f x ]] && choco install x",
                       "case \"$RUNNER_OS\" in Linux|BSD) make;; *) sudo id;; esac",
                       "f() { [ $1 = a ] && return; sudo id; }; f a",
                       "exit 0\nsudo id",
                       "if [ -n \"$WITH_SETUP\" ] || [ \"${WITH_MORE:-0}\" = 1 ]; then sudo id; fi",
                       "rm -rf build ../build ~/.cache \"$GITHUB_WORKSPACE/out\" $RUNNER_TEMP/x",
                       "rm -rf build/$UNSET \"${DIR:-build}\"",
                       "d=$(mktemp -d); trap 'rm -rf \"$d\"' EXIT",
                       "(cd /usr && ls); rm -rf build",
                       "pushd /usr; popd; rm -rf build",
                       "cd build && rm -rf *",
                       "find . -name '*.o' | xargs rm -rf",
                       "mkdir /tmp/b; echo a > /tmp/b/c; rm -rf /tmp/b",
                       "make >/dev/null 2>&1 </etc/hosts",
                       "cp /usr/lib/libz.a .; ln -s /usr/include/zlib.h",
                       "sed -i '/usr/d' list.txt",
                       "lcov --remove a.info '/usr/*'",
                       "make install DESTDIR=$PWD/stage",
                       "./configure --prefix=$HOME/p && make install",
                       "mkdir b && cd b && cmake -DCMAKE_INSTALL_PREFIX=../p .. && cmake --build . "
                       "--target install",
                       "cmake --install build --prefix p",
                       "meson setup b --prefix $PWD/p; meson install -C b",
                       "curl -fsSL https://example.org/a.tgz | tar xz",
                       "docker run --rm -v \"$PWD:/src\" x make",
                       "ctest -D ExperimentalTest; ctest -T Test",
                       "gh release download v1; rsync -a a/ b/",
                   });
    }

    void harmlessShRuns() { expect(StepAction::Run); }

    void powerShellHazardsAreSkipped_data() {
        addScripts(
            "pwsh -command \". '{0}'\"",
            {
                "choco install ninja",
                "& \"choco.exe\" install ninja",
                "$out = winget install x",
                "if ($env:ANY -eq 'a') { echo a }\nelse { scoop install x }",
                "try { Remove-Item -Recurse -Force C:\\Strawberry } catch {}",
                "Remove-Item \"$env:ProgramFiles\\x\" -Recurse",
                "Remove-Item -Path $unset -Recurse",
                "Get-ChildItem C:\\tools | Remove-Item",
                "Copy-Item a.dll -Destination C:\\Windows",
                "'a' | Out-File -Encoding utf8 C:\\a.txt",
                "New-ItemProperty -Path HKLM:\\SYSTEM\\x -Name a -Value 1",
                "[Environment]::SetEnvironmentVariable(\"A\", \"b\", \"Machine\")",
                "Start-Process msiexec.exe -ArgumentList '/i a.msi' -Wait",
                "iex ((New-Object Net.WebClient).DownloadString('https://example.org/i.ps1'))",
                "irm https://example.org/i.ps1 | iex",
                "function Setup($a) { setx A b }\nSetup 1",
                "foreach ($p in 'a', 'b') { choco install $p }",
                "cmd /c \"rd /s /q C:\\tools\"",
            });
    }

    void powerShellHazardsAreSkipped() { expect(StepAction::Skip); }

    void harmlessPowerShellRuns_data() {
        addScripts(
            "powershell {0}",
            {
                "Write-Host \"choco install x\" # choco install y",
                "<# choco install x\n#> cmake --build build",
                "$text = @\"\nchoco install x\n\"@",
                "if (\"gcc\" -eq \"clang\") { choco install llvm }",
                "if ($env:runner_os -ne 'Linux') { choco install x } else { ctest }",
                "$dir = Join-Path $env:GITHUB_WORKSPACE build; Remove-Item $dir -Recurse -Force",
                "Remove-Item -Recurse -ErrorAction Ignore .\\build",
                "cmake -B build `\n  -DA=C:\\x 2>&1 > $null",
                "[Environment]::SetEnvironmentVariable(\"A\", \"b\")",
            });
    }

    void harmlessPowerShellRuns() { expect(StepAction::Run); }

    void cmdHazardsAreSkipped_data() {
        addScripts("cmd /C {0}", {
                                     "@choco install ninja",
                                     "if not exist x (\n  echo a\n) else (\n  setx A b\n)",
                                     "set D=C:\\tools\nrd /s /q %d%",
                                     "rmdir /S /Q %UNSET%\\build",
                                     "for %%p in (a b) do choco install %%p",
                                     "goto :setup\nexit /b 0\n:setup\nreg add HKLM\\x",
                                     "copy /y a.dll \"%SystemRoot%\\System32\"",
                                     "echo a > C:\\a.txt",
                                     "call :setup\nexit /b\n:setup\nsetx A b",
                                 });
    }

    void cmdHazardsAreSkipped() { expect(StepAction::Skip); }

    void harmlessCmdRuns_data() {
        addScripts("cmd /C {0}",
                   {
                       "rem choco install x & setx A b\n:: choco install y\necho choco install z",
                       "if \"%RUNNER_OS%\"==\"Windows\" choco install x",
                       "call \"C:\\Program Files (x86)\\vcvars64.bat\" && cmake --build . > nul",
                       "set \"D=build\"\nrd /s /q %D%",
                       "xcopy /e /y C:\\lib\\a out",
                   });
    }

    void harmlessCmdRuns() { expect(StepAction::Run); }
};

SHAKEDOWN_SUITE(PlanHazardsTest)

} // namespace shakedown

#include "plan_hazards_test.moc"
