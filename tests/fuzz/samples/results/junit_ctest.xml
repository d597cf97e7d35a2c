<testsuite name="(empty)" disabled="1">
  <testcase name="unit" classname="unit" status="fail" time="2"><failure message="Timeout"/>
    <system-out>[==========] Running 2 tests from 1 test suite.
[ RUN      ] S.A
[       OK ] S.A (0 ms)
[ RUN      ] S.B
</system-out></testcase>
  <testcase name="c" classname="c" status="notrun"><skipped message="SKIP_RETURN_CODE=77"/></testcase>
</testsuite>
