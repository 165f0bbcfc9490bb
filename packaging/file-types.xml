<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-defilade-scenario+json">
    <comment>Defilade scenario</comment>
    <icon name="org.defilade.Defilade"/>
    <sub-class-of type="application/json"/>
    <glob pattern="*.scenario.json" weight="60"/>
  </mime-type>
  <mime-type type="application/x-defilade-study+json">
    <comment>Defilade study</comment>
    <icon name="org.defilade.Defilade"/>
    <sub-class-of type="application/json"/>
    <glob pattern="*.study.json" weight="60"/>
  </mime-type>
  <mime-type type="application/x-defilade-pack+zip">
    <comment>Defilade packed scenario</comment>
    <icon name="org.defilade.Defilade"/>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.scenario.zip" weight="60"/>
  </mime-type>
  <mime-type type="application/x-defilade-replay">
    <comment>Defilade replay</comment>
    <icon name="org.defilade.Defilade"/>
    <glob pattern="*.replay"/>
    <magic><match type="string" offset="0" value="defilade-replay"/></magic>
  </mime-type>
</mime-info>
