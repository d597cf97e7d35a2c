<Catch2TestRun name="t">
  <TestCase name="c"><Section name="s">
    <BenchmarkResults name="b" samples="10"><mean value="4.5"/></BenchmarkResults>
    <BenchmarkResults name="d"><failed message="threw"/></BenchmarkResults>
  </Section><OverallResult success="true"/></TestCase>
</Catch2TestRun>
