"""The peers that are Python libraries. Each `open_` function returns one that gives a query's top 10."""

import os

import Stemmer


def index_with_whoosh(files, folder):
    """Stemmed, with every word, positions and stored text, as in Ontolens."""
    from whoosh import analysis, fields, index

    text = fields.TEXT(analysis.StemmingAnalyzer(stoplist=None, minsize=1, cachesize=-1), stored=True)
    created = index.create_in(folder, fields.Schema(path=fields.STORED, text=text))
    with created.writer(procs=os.cpu_count(), multisegment=True, limitmb=512) as writer:
        for path in files.rglob("*.txt"):
            writer.add_document(path=str(path), text=path.read_text(encoding="utf-8"))


def open_whoosh(folder):
    from whoosh import index, qparser

    searcher = index.open_dir(folder).searcher()
    parser = qparser.QueryParser("text", searcher.schema)
    return lambda query: searcher.search(parser.parse(query), limit=10).top_n


def index_with_tantivy(texts, folder):
    import tantivy

    schema = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="en_stem").build()
    writer = tantivy.Index(schema, str(folder)).writer(1_000_000_000, 1)  # one segment searches fastest
    for text in texts:
        writer.add_document(tantivy.Document(text=text))
    writer.commit()
    writer.wait_merging_threads()


def open_tantivy(folder):
    import tantivy

    index = tantivy.Index.open(str(folder))
    searcher = index.searcher()
    return lambda query: searcher.search(index.parse_query(query, ["text"]), 10, count=False).hits


def index_with_bm25s(texts, folder):
    import bm25s

    tokens = bm25s.tokenize(list(texts), stemmer=Stemmer.Stemmer("english"), show_progress=False)
    model = bm25s.BM25(k1=1.2, b=0.75)
    model.index(tokens, show_progress=False)
    model.save(folder)


def open_bm25s(folder, backend):
    import bm25s

    model, stemmer = bm25s.BM25.load(folder, override_params={"backend": backend}), Stemmer.Stemmer("english")
    return lambda query: model.retrieve([stemmer.stemWords(query.split())], k=10, show_progress=False)
