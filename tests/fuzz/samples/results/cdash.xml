<Site OSName="Linux" OSRelease="6.1" Generator="ctest-3.28.1" CompilerName="GNU" CompilerVersion="13.2.0">
<Testing><TestList><Test>./a</Test></TestList>
  <Test Status="failed"><Name>a</Name><Results>
    <NamedMeasurement name="Exit Code"><Value>SEGFAULT</Value></NamedMeasurement>
    <NamedMeasurement name="Execution Time"><Value>0.5</Value></NamedMeasurement>
    <Measurement><Value encoding="base64" compression="gzip">eJxL1EsuKLAytlJILSrKL7JSyMvnAgA9jQYF</Value></Measurement>
  </Results></Test>
  <Test Status="passed"><Name>b</Name><Results><Measurement><Value>fine</Value></Measurement></Results></Test>
</Testing></Site>
