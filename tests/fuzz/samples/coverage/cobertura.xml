<?xml version="1.0"?>
<!DOCTYPE coverage SYSTEM "coverage-04.dtd">
<coverage line-rate="0.5">
  <sources><source>/w/lib</source></sources>
  <packages><package name="src"><classes>
    <class name="a" filename="src/a.cpp"><lines>
      <line number="1" hits="3"/><line number="2" hits="0" branch="true"/>
    </lines></class>
  </classes></package></packages>
</coverage>
