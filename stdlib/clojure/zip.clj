(ns clojure.zip
  "Zippers: moving about in an immutable tree and editing it."
  (:refer-clojure :exclude [next remove replace]))

;; A location is [node trail], with the tree's three functions as metadata. Programs print and
;; compare locations, so the trail has the keys that it has on the JVM: the siblings :l and :r, the
;; ancestors :pnodes, the parent's trail :ppath, and :changed?. It is nil at the root, and :end once
;; a depth-first walk is over.

(defn zipper
  "A location at root. branch? tells whether a node can have children, children gives their seq,
  and make-node takes a node and new children."
  [branch? children make-node root]
  (with-meta [root nil] {:zip/branch? branch? :zip/children children :zip/make-node make-node}))

(defn seq-zip
  "A zipper over nested seqs."
  [root]
  (zipper seq? identity (fn [old items] (with-meta items (meta old))) root))

(defn vector-zip
  "A zipper over nested vectors."
  [root]
  (zipper vector? seq (fn [old items] (with-meta (vec items) (meta old))) root))

(defn xml-zip
  "A zipper over XML elements: maps whose children are their :content."
  [root]
  (zipper (complement string?)
          #(seq (:content %))
          (fn [element items] (assoc element :content (when items (vec items))))
          root))

;; Moving off an edge gives nil, and moving on from there gives nil again. So the functions that
;; move take any sequence for a location, where those that read one call it.
(defn- trail [loc] (nth loc 1 nil))

(defn- relocate [loc new-node new-trail]
  (with-meta [new-node new-trail] (meta loc)))

(defn node
  "The node at loc."
  [loc]
  (loc 0))

(defn branch?
  "True if the node at loc can have children."
  [loc]
  ((:zip/branch? (meta loc)) (node loc)))

(defn children
  "A seq of the children of the node at loc, which must be a branch."
  [loc]
  (when-not (branch? loc)
    (throw (Exception. "called children on a leaf node")))
  ((:zip/children (meta loc)) (node loc)))

(defn make-node
  "A node like the given one with other children, made as the zipper of loc makes them."
  [loc node children]
  ((:zip/make-node (meta loc)) node children))

(defn path
  "The nodes from the root down to the parent of loc."
  [loc]
  (:pnodes (loc 1)))

(defn lefts
  "A seq of the siblings before loc."
  [loc]
  (seq (:l (loc 1))))

(defn rights
  "A seq of the siblings after loc."
  [loc]
  (:r (loc 1)))

(defn end?
  "True if loc is where a depth-first walk with next ends."
  [loc]
  (identical? :end (loc 1)))

;; Moving

(defn down
  "The location of the first child of loc, or nil."
  [loc]
  (let [fns (meta loc), parent (node loc)]
    (when-let [items (and ((:zip/branch? fns) parent) (children loc))]
      (let [here (trail loc)]
        (with-meta [(first items) {:l []
                                   :pnodes (conj (or (:pnodes here) []) parent)
                                   :ppath here
                                   :r (clojure.core/next items)}]
          fns)))))

(defn- parent-with
  "The location of the parent of loc, changed to have these children."
  [loc items]
  (relocate loc
            (make-node loc (peek (path loc)) items)
            (some-> (:ppath (trail loc)) (assoc :changed? true))))

(defn up
  "The location of the parent of loc, or nil at the root."
  [loc]
  (let [here (trail loc)]
    (when-let [ancestors (:pnodes here)]
      (if (:changed? here)
        (parent-with loc (concat (:l here) (cons (node loc) (:r here))))
        (relocate loc (peek ancestors) (:ppath here))))))

(defn root
  "The whole tree, with all edits."
  [loc]
  (if-let [parent (up loc)] (recur parent) (node loc)))

(defn- sibling [loc here new-node before after]
  (relocate loc new-node (assoc (assoc here :l before) :r after)))

(defn right
  "The location of the next sibling of loc, or nil."
  [loc]
  (let [here (trail loc)]
    (when-let [after (:r here)]
      (sibling loc here (first after) (conj (:l here) (node loc)) (clojure.core/next after)))))

(defn rightmost
  "The location of the last sibling of loc, which may be loc."
  [loc]
  (let [here (trail loc)]
    (if-let [after (:r here)]
      (sibling loc here (last after) (into (conj (:l here) (node loc)) (butlast after)) nil)
      loc)))

(defn left
  "The location of the sibling before loc, or nil."
  [loc]
  (let [here (trail loc)]
    (when-let [before (not-empty (:l here))]
      (sibling loc here (peek before) (pop before) (cons (node loc) (:r here))))))

(defn leftmost
  "The location of the first sibling of loc, which may be loc."
  [loc]
  (let [here (trail loc)]
    (if-let [before (seq (:l here))]
      (sibling loc here (first before) [] (concat (rest before) [(node loc)] (:r here)))
      loc)))

(defn next
  "The location after loc in depth-first order. After the last comes one for which end? holds."
  [loc]
  (if (end? loc)
    loc
    (or (down loc)
        (loop [place loc]
          (or (right place)
              (if-let [parent (up place)] (recur parent) [(node place) :end]))))))

(defn- last-descendant [loc]
  (if-let [child (down loc)] (recur (rightmost child)) loc))

(defn prev
  "The location before loc in depth-first order, or nil at the root."
  [loc]
  (if-let [preceding (left loc)] (last-descendant preceding) (up loc)))

;; Editing

(defn- trail-below-root [loc complaint]
  (or (trail loc) (throw (Exception. ^String complaint))))

(defn replace
  "loc with another node."
  [loc node]
  (relocate loc node (assoc (trail loc) :changed? true)))

(defn edit
  "loc with its node replaced by (f node args...)."
  [loc f & args]
  (replace loc (apply f (node loc) args)))

(defn insert-left
  "loc with item as the sibling just before it."
  [loc item]
  (let [here (trail-below-root loc "Insert at top")]
    (relocate loc (node loc) (assoc here :l (conj (:l here) item) :changed? true))))

(defn insert-right
  "loc with item as the sibling just after it."
  [loc item]
  (let [here (trail-below-root loc "Insert at top")]
    (relocate loc (node loc) (assoc here :r (cons item (:r here)) :changed? true))))

(defn insert-child
  "loc with item as its first child."
  [loc item]
  (replace loc (make-node loc (node loc) (cons item (children loc)))))

(defn append-child
  "loc with item as its last child."
  [loc item]
  (replace loc (make-node loc (node loc) (concat (children loc) [item]))))

(defn remove
  "Removes the node at loc, and gives the location that came before it in depth-first order."
  [loc]
  (let [here (trail-below-root loc "Remove at top")]
    (if-let [before (not-empty (:l here))]
      (last-descendant (relocate loc (peek before) (assoc here :l (pop before) :changed? true)))
      (parent-with loc (:r here)))))
