<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>shakedown</id>
  <name>Shakedown</name>
  <summary>Build a branch for chosen hardware, test it and compare its speed</summary>
  <description>
    <p>
      Pick a branch and a piece of hardware, and press Run. Shakedown checks the branch out, builds
      it, runs its GPU smoke checks and its tests, and shows what fails and what got slower. It only
      reads your checkout.
    </p>
  </description>
  <launchable type="desktop-id">shakedown.desktop</launchable>
  <provides>
    <binary>shakedown</binary>
    <binary>shakedown-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
