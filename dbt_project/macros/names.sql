{# A name without its case, accents, punctuation or "and". Numbers stay apart: 1-11 is not 11-1. #}
{% macro name_key(text) -%}
    regexp_replace(regexp_replace(regexp_replace(
        lower(strip_accents({{ text }})),
        '[^\pL\pN]and[^\pL\pN]', ' ', 'g'),
        '(\d)[^\pL\pN]+(\d)', '\1_\2', 'g'),
        '[^\pL\pN_]', '', 'g')
{%- endmacro %}


{# "Bristol, City of" and "Bristol Council" are Bristol. #}
{% macro council_key(text) -%}
    {{ name_key("regexp_replace(" ~ text ~ ", '(?i)(, (city|county) of|( (metropolitan )?borough)? council)$', '')") }}
{%- endmacro %}
