{%- if let Some(publisher) = metadata.publisher %}
    <dc:publisher>{{ publisher }}</dc:publisher>
{%- endif %}
{%- if let Some(date) = metadata.date %}
    <dc:date>{{ date }}</dc:date>
{%- endif %}
{%- if let Some(rights) = metadata.rights %}
    <dc:rights>{{ rights }}</dc:rights>
{%- endif %}
{%- if let Some(description) = metadata.description %}
    <dc:description>{{ description }}</dc:description>
{%- endif %}
{%- if let Some(source) = page_source %}
{#- A title names no edition, and is not worth failing EPUBCheck 4 for. #}
{%- if *source != metadata.title %}
    <meta property="pageBreakSource">{{ source }}</meta>
{%- endif %}
{%- if *source != self::NO_PRINTED_SOURCE %}
    <dc:source id="page-source">{{ source }}</dc:source>
    <meta property="source-of" refines="#page-source">pagination</meta>
{%- endif %}
{%- endif %}
{%- if let Some(evaluator) = metadata.certified_by %}
    <meta property="dcterms:conformsTo" id="conformance">EPUB Accessibility 1.1 - WCAG 2.2 Level AA</meta>
    <meta property="a11y:certifiedBy" refines="#conformance">{{ evaluator }}</meta>
{%- endif %}
{%- for (property, value) in properties %}
    <meta property="{{ property }}">{{ value }}</meta>
{%- endfor %}

