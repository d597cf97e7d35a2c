<TestCase name="Q">
  <Environment><QtVersion>6.4.2</QtVersion></Environment>
  <TestFunction name="f">
    <Incident type="xfail"><DataTag>1</DataTag></Incident>
    <Incident type="pass"><DataTag>1</DataTag></Incident>
    <Incident type="fail" file="q.cpp" line="4"><DataTag>2</DataTag><Description>no</Description></Incident>
    <Duration msecs="1.5"/>
  </TestFunction>
  <TestFunction name="g"><Message type="skip"/></TestFunction>
</TestCase>
