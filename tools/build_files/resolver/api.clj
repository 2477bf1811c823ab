(ns build-files.resolver.api
  "Resolves the dependencies of a deps.edn or a project.clj, without a JVM. docs/dependencies.md describes the rules
  and the lock.")

(def lock-name "deps.lock.json")

(defn resolve-project
  "Resolves the project in a folder, or follows its lock if that is current. It fills the local Maven repository and
  the cache of git checkouts, and writes nothing in the project: the caller writes :lock-text to `lock-name`.

  Options:
    :aliases          keywords of the aliases or profiles that tests get. By default the lock's, or else :dev and :test.
    :program-aliases  those that the program gets too. By default the lock's, or else none.
    :spec?            false leaves out spec.alpha and core.specs.alpha, unless a dependency names them.
    :update?          resolves again, and asks the repositories what ranges, RELEASE and snapshots now mean.
    :locked?          a missing or stale lock is an error, and nothing is resolved.
    :env              the environment, as a map of strings: HOME, GITLIBS, the proxies.
    :log              a function that takes a line of progress.

  Returns a map of:
    :manifest       \"deps.edn\" or \"project.clj\"
    :paths          the program's folders of sources and resources, relative to the project
    :test-paths     the folders that the aliases add
    :libraries      in the order of the class path
    :lock-text      what the lock should hold
    :lock-current?  whether it holds that already
    :warnings       strings

  A library has:
    :name          \"group/artifact\", or \"group/artifact$classifier\"
    :kind          :maven, :git or :local
    :dependencies  the names of its direct dependencies among :libraries. They may form a cycle.
    :alias-only?   whether the program does without it
    :file          the java.io.File of its jar, or
    :folders       those of its source folders, which need not exist. A library that is only a POM has neither.
  and what the lock says of it:
    :maven  :version, and for a jar :path (below a repository), :urls and :sha256. A URL file:x, with no slash after
            the colon, is relative to the project.
    :git    :url, :commit, any :tag, and :paths, or :jar and :sha256, relative to the checkout
    :local  :root, and :paths, or :jar and :sha256, relative to the project unless its deps.edn gives an absolute path

  Throws an ExceptionInfo whose message is for the user."
  [folder options]
  (throw (ex-info (str "cannot resolve " folder " yet") options)))
