<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.defilade.Defilade</id>
  <name>Defilade</name>
  <summary>Author and watch simulations of people moving under threat</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Paint or import terrain, place opponents and danger areas, and tune what a unit cares about. Then step the
      simulation while heat maps show what its planner considered, what it fears, and why its route changed.
    </p>
    <p>Runs can be reviewed, forked, studied by the thousand, and exported for GIS, video and other simulators.</p>
  </description>
  <launchable type="desktop-id">org.defilade.Defilade.desktop</launchable>
  <provides>
    <binary>defilade</binary>
    <binary>defilade-cli</binary>
    <mediatype>application/x-defilade-scenario+json</mediatype>
    <mediatype>application/x-defilade-study+json</mediatype>
    <mediatype>application/x-defilade-pack+zip</mediatype>
    <mediatype>application/x-defilade-replay</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
