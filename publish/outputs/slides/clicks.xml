{#- PowerPoint's "Appear" animation: each click shows one list of shapes. -#}
{%- macro after(delay) %}<p:stCondLst><p:cond delay="{{ delay }}"/></p:stCondLst>{% endmacro -%}
{%- macro key(event) %}<p:cond evt="{{ event }}" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>{% endmacro -%}
<p:timing xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"><p:tnLst><p:par>
<p:cTn id="1" dur="indefinite" restart="never" nodeType="tmRoot"><p:childTnLst>
<p:seq concurrent="1" nextAc="seek"><p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst>
{%- for shapes in clicks %}
  <p:par><p:cTn id="{{ next_id() }}" fill="hold">{{ after("indefinite") }}<p:childTnLst>
  <p:par><p:cTn id="{{ next_id() }}" fill="hold">{{ after(0) }}<p:childTnLst>
  {%- for shape in shapes %}
    <p:par><p:cTn id="{{ next_id() }}" presetID="1" presetClass="entr" presetSubtype="0" fill="hold"
      nodeType="{{ 'clickEffect' if loop.first else 'withEffect' }}">{{ after(0) }}<p:childTnLst>
      <p:set><p:cBhvr><p:cTn id="{{ next_id() }}" dur="1" fill="hold">{{ after(0) }}</p:cTn>
        <p:tgtEl><p:spTgt spid="{{ shape }}"/></p:tgtEl>
        <p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>
      </p:cBhvr><p:to><p:strVal val="visible"/></p:to></p:set>
    </p:childTnLst></p:cTn></p:par>
  {%- endfor %}
  </p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:par>
{%- endfor %}
</p:childTnLst></p:cTn>
<p:prevCondLst>{{ key("onPrev") }}</p:prevCondLst><p:nextCondLst>{{ key("onNext") }}</p:nextCondLst>
</p:seq></p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>
