<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="AllTests" tests="3" failures="1" errors="0" random_seed="77">
  <testsuite name="Sum" tests="3" failures="1" errors="0">
    <testcase name="Up" classname="Sum" status="run" time="0.5" file="a.cpp" line="3">
      <failure message="x"><![CDATA[a.cpp:9
Value of: ok
  Actual: false
Expected: true]]></failure>
    </testcase>
    <testcase name="DISABLED_B" classname="Sum" status="notrun"/>
    <testcase name="C" classname="Sum"><flakyFailure time="1">first try</flakyFailure></testcase>
  </testsuite>
</testsuites>
