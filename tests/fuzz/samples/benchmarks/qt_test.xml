<TestCase name="Q">
  <TestFunction name="f">
    <BenchmarkResult metric="WalltimeMilliseconds" tag="big" value="0.5" iterations="128"/>
    <BenchmarkResult metric="BytesPerSecond" tag="" value="900" iterations="1"/>
    <Incident type="fail" file="q.cpp" line="4"><DataTag>small</DataTag><Description>no</Description></Incident>
  </TestFunction>
</TestCase>
