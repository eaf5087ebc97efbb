package circuit

// Every gate but an XOR is an atom, and an XOR gate is the sum of a set of atoms. Its hash is the
// XOR of theirs, so equal sums meet in the hash table without their sets being stored. A meeting
// is then confirmed exactly.

// atomHash is a permutation, which atomOf inverts.
func atomHash(index int) uint32 { return scramble(uint32(index), 0x45d9f3b) }

func atomOf(hash uint32) int { return int(scramble(hash, 0x119de1f3)) }

func scramble(x, factor uint32) uint32 {
	x = (x ^ x>>16) * factor
	x = (x ^ x>>16) * factor
	return x ^ x>>16
}

// Xor holds when a and b differ.
func (g *Graph) Xor(a, b Lit) Lit {
	sign := a.Sign() ^ b.Sign()
	a, b = min(a, b)&^1, max(a, b)&^1
	switch a {
	case False:
		return b ^ sign
	case b:
		return sign
	}
	hash := g.hashes[a>>1] ^ g.hashes[b>>1]
	if atom := atomOf(hash); atom >= 0 && atom < len(g.gates) && g.cancels(a, b, Lit(atom)<<1) {
		return Lit(atom)<<1 ^ sign
	}
	n := Gate{In: [3]Lit{a, b}, Kind: Xor}
	for at := hash; g.slot(at).gate != False; at++ {
		if e := g.slot(at); e.hash == hash && (*g.Gate(e.gate) == n || g.cancels(a, b, e.gate)) {
			return e.gate ^ sign
		}
	}
	if x, ok := g.recognise(n); ok {
		return x ^ sign
	}
	return g.insert(entry{hash, g.add(n, hash)}) ^ sign
}

// cancels reports whether three gates sum to zero. It opens the newest first, so that it stops
// where the networks begin to share.
func (g *Graph) cancels(a, b, c Lit) bool {
	g.heap = g.heap[:0]
	g.push(a)
	g.push(b)
	g.push(c)
	for len(g.heap) > 0 {
		switch x := g.pop(); {
		case x == False:
		case len(g.heap) > 0 && g.heap[0] == x:
			g.pop()
		case g.Gate(x).Kind != Xor:
			return false
		default:
			g.push(g.Gate(x).In[0])
			g.push(g.Gate(x).In[1])
		}
	}
	return true
}

// push and pop keep a max-heap; container/heap would allocate for each element.
func (g *Graph) push(x Lit) {
	g.heap = append(g.heap, x)
	for h, i := g.heap, len(g.heap)-1; i > 0 && h[(i-1)/2] < h[i]; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (g *Graph) pop() Lit {
	top, last := g.heap[0], len(g.heap)-1
	g.heap[0] = g.heap[last]
	h := g.heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && h[child+1] > h[child] {
			child++
		}
		if h[i] >= h[child] {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	g.heap = h
	return top
}
