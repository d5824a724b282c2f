"""One small ontology, in each syntax that rdflib does not write."""

from tests.ontology.loading.helpers import PREFIXES

TURTLE = (
    PREFIXES
    + """
<http://example.org/ships> a owl:Ontology .
:Vessel a owl:Class ; rdfs:label "vessel"@en .
:Engine a owl:Class ; rdfs:label "engine"@en .
:Old a owl:Class ; rdfs:label "old"@en ; owl:deprecated true .
:Steamer a owl:Class ; rdfs:label "steamer"@en ; obo:hasExactSynonym "the \\"smoker\\"" ;
    owl:equivalentClass [
        owl:intersectionOf ( :Vessel [ owl:onProperty :has ; owl:someValuesFrom :Engine ] ) ] .
:has a owl:ObjectProperty ; rdfs:label "has part" ; owl:inverseOf :of ;
    rdfs:domain :Vessel ; rdfs:range :Engine .
:of a owl:ObjectProperty ; rdfs:label "part of" .
:a a :Steamer ; rdfs:label "Étoile du Léman"@en ; :has :b ; :built "1910"^^xsd:gYear .
:b a :Engine ; rdfs:label "Zürich & Söhne"@en .
"""
)

FUNCTIONAL = """\
Prefix(:=<http://example.org/>)
Prefix(obo:=<http://www.geneontology.org/formats/oboInOwl#>)
Ontology(<http://example.org/ships>
Annotation(rdfs:comment "Ships (and boats")
# Classes
Declaration(Class(:Vessel)) Declaration(Class(<http://example.org/Engine>)) Declaration(Class(:Old))
AnnotationAssertion(rdfs:label :Vessel "vessel"@en)
AnnotationAssertion(rdfs:label :Engine "engine"@en)
AnnotationAssertion(owl:deprecated :Old "true"^^xsd:boolean)
AnnotationAssertion(Annotation(rdfs:comment "checked") rdfs:label :Steamer "steamer"@en)
AnnotationAssertion(obo:hasExactSynonym :Steamer "the \\"smoker\\"")
EquivalentClasses(:Steamer ObjectIntersectionOf(:Vessel ObjectSomeValuesFrom(:has :Engine)))
SubClassOf(:Vessel ObjectMinCardinality(1 :has))
HasKey(:Vessel () (:built))
AnnotationAssertion(rdfs:label :has "has part") AnnotationAssertion(rdfs:label :of "part of")
InverseObjectProperties(:has :of) ObjectPropertyDomain(:has :Vessel) ObjectPropertyRange(:has :Engine)
ClassAssertion(:Steamer :a) ClassAssertion(:Engine :b) ClassAssertion(:Engine _:spare)
AnnotationAssertion(rdfs:label :a "Étoile du Léman"@en)
AnnotationAssertion(rdfs:label :b "Zürich & Söhne"@en)
ObjectPropertyAssertion(ObjectInverseOf(:has) :b :a)
DataPropertyAssertion(:built :a "1910"^^<http://www.w3.org/2001/XMLSchema#gYear>)
)
"""

_LABELS = {"Vessel": "vessel", "Engine": "engine", "Steamer": "steamer", "has": "has part", "of": "part of"}
_LABELS |= {"a": "Étoile du Léman", "b": "Zürich &amp; Söhne"}
OWL_XML = (
    """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE Ontology [ <!ENTITY xsd "http://www.w3.org/2001/XMLSchema#"> ]>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://example.org/"
    ontologyIRI="http://example.org/ships">
<Prefix name="" IRI="http://example.org/"/>
<Declaration><Class IRI="Vessel"/></Declaration>
<Declaration><Class abbreviatedIRI=":Old"/></Declaration>
<AnnotationAssertion><AnnotationProperty abbreviatedIRI="owl:deprecated"/>
  <AbbreviatedIRI>:Old</AbbreviatedIRI>
  <Literal datatypeIRI="&xsd;boolean">true</Literal></AnnotationAssertion>
<AnnotationAssertion><AnnotationProperty IRI="http://www.geneontology.org/formats/oboInOwl#hasExactSynonym"/>
  <IRI>Steamer</IRI><Literal>the "smoker"</Literal></AnnotationAssertion>
<EquivalentClasses><Class IRI="Steamer"/><ObjectIntersectionOf><Class IRI="Vessel"/>
  <ObjectSomeValuesFrom><ObjectProperty IRI="has"/><Class IRI="Engine"/></ObjectSomeValuesFrom>
</ObjectIntersectionOf></EquivalentClasses>
<InverseObjectProperties><ObjectProperty IRI="has"/><ObjectProperty IRI="of"/></InverseObjectProperties>
<ObjectPropertyDomain><ObjectProperty IRI="has"/><Class IRI="Vessel"/></ObjectPropertyDomain>
<ObjectPropertyRange><ObjectProperty IRI="has"/><Class IRI="Engine"/></ObjectPropertyRange>
<ClassAssertion><Class IRI="Steamer"/><NamedIndividual IRI="a"/></ClassAssertion>
<ClassAssertion><Class IRI="Engine"/><NamedIndividual IRI="b"/></ClassAssertion>
<ClassAssertion><Class IRI="Engine"/><AnonymousIndividual nodeID="spare"/></ClassAssertion>
<ObjectPropertyAssertion><ObjectProperty IRI="has"/><NamedIndividual IRI="a"/><NamedIndividual IRI="b"/>
</ObjectPropertyAssertion>
<DataPropertyAssertion><DataProperty IRI="built"/><NamedIndividual IRI="a"/>
  <Literal datatypeIRI="&xsd;gYear">1910</Literal></DataPropertyAssertion>
"""
    + "".join(
        f'<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>{name}</IRI>'
        f'<Literal xml:lang="en">{label}</Literal></AnnotationAssertion>\n'
        for name, label in _LABELS.items()
    )
    + "</Ontology>\n"
)

OBO = """\
format-version: 1.2
ontology: ships
! Classes

[Term]
id: Vessel
name: vessel ! the root
def: "What floats." [Book:1]

[Term]
id: Engine
name: engine {source="Book:1"}
xref: Book:2

[Term]
id: Old
is_obsolete: true

[Term]
id: Steamer
name: steamer
synonym: "the \\"smoker\\"" EXACT []
intersection_of: Vessel ! vessel
intersection_of: has Engine

[Typedef]
id: has
name: has part
inverse_of: of
domain: Vessel
range: Engine

[Typedef]
id: of
name: part of

[Instance]
id: a
name: Étoile du Léman
instance_of: Steamer
relationship: has b
property_value: built "1910" xsd:gYear

[Instance]
id: b
name: Zürich & Söhne
instance_of: Engine
"""

THINGS = """\
name,type,synonyms,made by,year,weight,notes
Étoile,Steamer,Star;Old Smoky,Söhne & Co,1910,12.5,Laid up in winter
Léman,Ferry,,"Werft, Zürich; Söhne & Co",1987,40,
"""

TRIPLES = """\
subject,relation,object
Étoile,is a,Steamer
Étoile,synonym,Star;Old Smoky
Étoile,made by,Söhne & Co
Étoile,year,1910
Léman,is a,Ferry
Léman,made by,"Werft, Zürich; Söhne & Co"
Léman,year,1987
"""
