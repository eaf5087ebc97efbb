// Package whyr reads the annotations that WhyR defined for LLVM IR, and writes them as the clauses
// that package contract finds.
//
// A function may carry !whyr.requires, !whyr.ensures and !whyr.assigns, and an instruction
// !whyr.assume, !whyr.assert and !whyr.label. An annotation is a tree of metadata tuples, or a
// string in the language WAR. Both are read into one tree, whose types are checked as its code is
// written. Two things are added, as nothing else could state them: valid(p, n), and
// !whyr.invariant on an instruction of a loop's first block.
//
// Mathematical integers become machine integers that are wide enough never to wrap, and sets
// become tests of their members and ranges, so the engine decides most annotations. What has no
// such form (a real that is not a constant, or an integer that is quantified without bounds)
// becomes calls of functions whose names start with Logic. Only the Why3 writer knows those.
//
// WhyR was made for typed pointers. What a pointer points to is now found from a cast, from its
// definition, or from how the function uses it, and it is an error if these do not tell.
package whyr
