<TestRun xmlns="urn:trx"><Results>
  <UnitTestResult testId="1" testName="F" outcome="Failed"><InnerResults>
    <UnitTestResult testId="1" testName="F (1)" outcome="Passed" duration="00:01:01.5"/>
    <UnitTestResult testId="1" testName="F (x)" outcome="Failed"><Output><ErrorInfo>
      <Message>wrong</Message><StackTrace>at N.C.F() in C:\a b.cs:line 25</StackTrace>
    </ErrorInfo></Output></UnitTestResult>
  </InnerResults></UnitTestResult></Results>
  <TestDefinitions><UnitTest id="1"><TestMethod className="N.C, Assembly"/></UnitTest></TestDefinitions>
  <ResultSummary outcome="Failed"><RunInfos><RunInfo outcome="Error"><Text>Gone</Text></RunInfo></RunInfos></ResultSummary>
</TestRun>
