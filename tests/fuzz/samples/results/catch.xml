<?xml version="1.0" encoding="UTF-8"?>
<Catch2TestRun name="t" rng-seed="5">
  <TestCase name="a" filename="c.cpp" line="1">
    <Section name="odd">
      <Info>n = 3</Info>
      <Expression success="false" type="CHECK" filename="c.cpp" line="2">
        <Original>sum == 4</Original>
        <Expanded>5 == 4</Expanded>
      </Expression>
      <Exception filename="c.cpp" line="3">no</Exception>
    </Section>
    <OverallResult success="false" skips="0" durationInSeconds="0.5"><StdOut>hi</StdOut></OverallResult>
  </TestCase>
  <TestCase name="b"><Skip>later</Skip><OverallResult success="true" skips="1"/></TestCase>
  <OverallResults successes="0" failures="2"/>
</Catch2TestRun>
