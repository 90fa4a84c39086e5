"""The assertion graph: what each definition reads, in an order that can be computed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from openassert.language import terms
from openassert.language.book import Node, NodeId, Reach
from openassert.language.definitions import Draft
from openassert.language.digests import digest
from openassert.language.terms import Term
from openassert.language.types import BOOLEAN, Kind
from openassert.language.validation import Faults


def node_read_by(term: Term) -> NodeId | None:
    """Return the node that this term itself reads, leaving its parts aside."""
    match term:
        case terms.Field() if term.owner.type.table:
            return NodeId("field", term.owner.type.table, term.name)
        case terms.GroupKey():
            return NodeId("field", term.table, term.name)
        case terms.Verdict() if term.row.type.table:
            return NodeId("verdict", term.row.type.table)
        case terms.Over(source=str(table)):
            return NodeId("records", table)
    return None


def build_graph(
    drafts: Mapping[NodeId, Draft], params: Mapping[str, Any], timezone: str, faults: Faults
) -> dict[NodeId, Node]:
    reads = {node: _reads(node, draft) for node, draft in drafts.items()}
    order = _order(reads, drafts, faults)
    faults.stop_if_any()
    graph: dict[NodeId, Node] = {}
    for node in order:
        draft = drafts[node]
        parts = list(draft.term.walk()) if draft.term else []
        meaning = digest(
            draft.spelling,
            {name: params[name] for name in draft.params},
            {str(read): graph[read].digest for read in reads[node]},
            timezone if any(part.type.kind == Kind.TIMESTAMP for part in parts) else None,
        )
        sensitive = draft.term is not None and is_sensitive(draft.term, graph)
        graph[node] = Node(node, draft.term, reads[node], _reach(parts), sensitive, meaning)
    return graph


def _reads(node: NodeId, draft: Draft) -> tuple[NodeId, ...]:
    own = () if node.kind == "records" else (NodeId("records", node.table),)
    found = (node_read_by(part) for part in (draft.term.walk() if draft.term else ()))
    return tuple(dict.fromkeys((*own, *draft.also_reads, *filter(None, found))))


def _order(
    reads: Mapping[NodeId, tuple[NodeId, ...]], drafts: Mapping[NodeId, Draft], faults: Faults
) -> list[NodeId]:
    edges = {node: [read for read in found if read in drafts] for node, found in reads.items()}
    while True:
        try:
            return list(TopologicalSorter(edges).static_order())
        except CycleError as error:
            cycle: list[NodeId] = error.args[1][::-1]
            faults.add("cycle", drafts[cycle[0]].span, path=" -> ".join(map(str, cycle)))
            edges.update((node, []) for node in cycle)


def upstream(graph: Mapping[NodeId, Node], nodes: Iterable[NodeId]) -> set[NodeId]:
    """Return some nodes, with all that they read."""
    found = set(nodes)
    for node in reversed(list(graph.values())):
        found.update(node.reads if node.id in found else ())
    return found


def downstream(graph: Mapping[NodeId, Node], nodes: Iterable[NodeId]) -> set[NodeId]:
    """Return some nodes, with all that read them."""
    found = set(nodes)
    for node in graph.values():
        if not found.isdisjoint(node.reads):
            found.add(node.id)
    return found


def judged_nodes(graph: Mapping[NodeId, Node]) -> set[NodeId]:
    """Return the nodes whose values a model could change."""
    asking = (
        node.id
        for node in graph.values()
        if node.term and any(isinstance(part, terms.Ask) for part in node.term.walk())
    )
    return downstream(graph, asking)


def forms_pairs(over: terms.Over) -> bool:
    mixed_term = over.term is not None and not over.term.levels <= {over.level}
    always = over.function in ("chain", "list")
    return isinstance(over.source, str) and (bool(over.match.on_pair) or mixed_term or always)


def _reach(parts: list[Term]) -> Reach:
    overs = [part for part in parts if isinstance(part, terms.Over)]
    keys = tuple(
        dict.fromkeys((o.source, o.match.keys) for o in overs if isinstance(o.source, str))
    )
    if not keys:
        return Reach("row")
    keyed = all(match_keys for _, match_keys in keys)
    return Reach("keys" if keyed else "table", keys, any(map(forms_pairs, overs)))


def is_sensitive(term: Term, graph: Mapping[NodeId, Node]) -> bool:
    """Say whether showing the term's value would show something of a sensitive column."""
    match term:
        case terms.Cell():
            return term.sensitive or any(is_sensitive(part, graph) for part in term.parts)
        case terms.Field() | terms.GroupKey() if node := node_read_by(term):
            return graph[node].sensitive
        case terms.Field():
            return is_sensitive(term.owner, graph)
        case terms.Cases():
            parts = (*term.values, term.default)
        case terms.Over():
            shows_values = term.function in ("sum", "min", "max", "percentile", "list")
            parts = tuple(
                t for t in (term.term, term.source) if shows_values and isinstance(t, Term)
            )
        case terms.Call(function="otherwise" | "first_supplied" | "item"):
            parts = term.parts
        case _:
            parts = () if term.type == BOOLEAN else term.parts
    return any(is_sensitive(part, graph) for part in parts)
