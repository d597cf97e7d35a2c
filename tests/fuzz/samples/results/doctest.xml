<?xml version="1.0" encoding="UTF-8"?>
<doctest binary="t">
  <TestSuite name="sums">
    <TestCase name="b" filename="d.cpp" line="4">
      <SubCase name="first"><Message type="ERROR" filename="d.cpp" line="5"><Text>no</Text></Message></SubCase>
      <OverallResultsAsserts successes="1" failures="1" test_case_success="false" duration="0.1"/>
    </TestCase>
  </TestSuite>
  <OverallResultsTestCases successes="0" failures="1"/>
</doctest>
