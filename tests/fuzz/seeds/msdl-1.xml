<?xml version="1.0" encoding="UTF-8"?>
<MilitaryScenario xmlns="urn:sisostds:scenario:military:data:draft:msdl:1" xmlns:id="http://www.sisostds.org/schemas/modelID">
  <ScenarioID>
    <id:name>Culvert</id:name>
    <id:type>Defilade scenario</id:type>
    <id:version>1</id:version>
    <id:modificationDate>2025-06-01</id:modificationDate>
    <id:securityClassification>Not marked</id:securityClassification>
    <id:description>A marine must pass a culvert that may hide an IED. How wide a berth it gives is a matter of judgement, which heat makes worse. Change the seed or the WBGT, or open the study of this scenario. The track and the stream bed cost nothing.</id:description>
    <id:poc><id:pocType>Author</id:pocType><id:pocEmail/></id:poc>
  </ScenarioID>
  <Options><MSDLVersion>MSDL Standard Nov 2008</MSDLVersion></Options>
  <Environment><ScenarioTime>2025-06-01T12:00:00</ScenarioTime></Environment>
  <ForceSides>
    <ForceSide>
      <ObjectHandle>6f60ab72-eede-40aa-8225-d2396c7de8bd</ObjectHandle>
      <ForceSideName>Blue</ForceSideName>
      <AllegianceHandle>6f60ab72-eede-40aa-8225-d2396c7de8bd</AllegianceHandle>
      <Associations>
        <Association><AffiliateHandle>363d8137-7cd4-4fad-88b5-89c276270cc8</AffiliateHandle><Relationship>HO</Relationship></Association>
        <Association><AffiliateHandle>dfa9131f-4da6-42f8-8e99-0773d3d83fa6</AffiliateHandle><Relationship>NEUTRL</Relationship></Association>
      </Associations>
    </ForceSide>
    <ForceSide>
      <ObjectHandle>363d8137-7cd4-4fad-88b5-89c276270cc8</ObjectHandle>
      <ForceSideName>Red</ForceSideName>
      <AllegianceHandle>363d8137-7cd4-4fad-88b5-89c276270cc8</AllegianceHandle>
      <Associations>
        <Association><AffiliateHandle>6f60ab72-eede-40aa-8225-d2396c7de8bd</AffiliateHandle><Relationship>HO</Relationship></Association>
        <Association><AffiliateHandle>dfa9131f-4da6-42f8-8e99-0773d3d83fa6</AffiliateHandle><Relationship>NEUTRL</Relationship></Association>
      </Associations>
    </ForceSide>
    <ForceSide>
      <ObjectHandle>dfa9131f-4da6-42f8-8e99-0773d3d83fa6</ObjectHandle>
      <ForceSideName>Neutral</ForceSideName>
      <AllegianceHandle>dfa9131f-4da6-42f8-8e99-0773d3d83fa6</AllegianceHandle>
      <Associations>
        <Association><AffiliateHandle>6f60ab72-eede-40aa-8225-d2396c7de8bd</AffiliateHandle><Relationship>NEUTRL</Relationship></Association>
        <Association><AffiliateHandle>363d8137-7cd4-4fad-88b5-89c276270cc8</AffiliateHandle><Relationship>NEUTRL</Relationship></Association>
      </Associations>
    </ForceSide>
  </ForceSides>
  <Organizations>
    <Units>
      <Unit>
        <ObjectHandle>2a76dabf-937b-4a6e-84be-4cc64b95ed28</ObjectHandle>
        <SymbolIdentifier>SFGPUCI-------G</SymbolIdentifier>
        <Name>marine</Name>
        <Disposition>
          <Location>
            <CoordinateChoice>GDC</CoordinateChoice>
            <CoordinateData><GDC><Latitude>50.99734827</Latitude><Longitude>1.00007122</Longitude><ElevationAGL>0</ElevationAGL></GDC></CoordinateData>
          </Location>
          <DirectionOfMovement>0.00</DirectionOfMovement>
        </Disposition>
        <Relations>
          <ForceRelation>
            <ForceRelationChoice>FORCE_SIDE</ForceRelationChoice>
            <ForceRelationData><ForceSideHandle>6f60ab72-eede-40aa-8225-d2396c7de8bd</ForceSideHandle></ForceRelationData>
          </ForceRelation>
        </Relations>
      </Unit>
    </Units>
  </Organizations>
</MilitaryScenario>
