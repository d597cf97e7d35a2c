<testsuites><testsuite name="pytest">
  <properties><property name="seed" value="6"/></properties>
  <testcase classname="" name="t.test_b"><error message="collection failure">No module</error></testcase>
  <testcase classname="t.test_a.TestK" file="t/test_a.py" name="test_m[1.5]"/>
  <testcase classname="t.test_a" name="test_x"><failure message="assert 2 == 3">t/test_a.py:5: &#x1F600;
t/lib.py:2: in f</failure></testcase>
</testsuite></testsuites>
