// Writes grammars/dotnet.txt, from what the .NET runtime tells of its own types:
//
//     dotnet run --project benches/dotnet --artifacts-path target/dotnet > grammars/dotnet.txt

using System.Reflection;
using System.Text.RegularExpressions;

static class Library
{
    // The namespaces whose types are all listed, except for attributes.
    static readonly Regex Namespaces = new("""
        ^System(\.(Collections(\.\w+)?|Linq(\.Expressions)?|Reflection|IO|Text(\.RegularExpressions|\.Encodings\.Web)?
          |Threading(\.Tasks)?|Globalization|Net|Xml(\.Linq|\.XPath)?|Data(\.Common)?))?$
        """, RegexOptions.IgnorePatternWhitespace);

    // Single types beside those. The base classes of all are listed too.
    static readonly Regex Others = new("""
        ^System\.(
          Attribute|Xml\.(Xml|Linq\.X)Attribute|Buffers\.((Array|Memory)Pool|ReadOnlySequence)|Numerics\.BigInteger
          |Runtime\.CompilerServices\.(ConditionalWeakTable|Configured(Value)?TaskAwaitable|(Value)?TaskAwaiter|Unsafe)
          |Diagnostics\.(Stopwatch|Debug|StackTrace|StackFrame)
          |Net\.(Sockets\.Socket|Http\.(HttpClient|Http(Request|Response)Message|HttpContent))
        )(`[1-9])?$
        """, RegexOptions.IgnorePatternWhitespace);

    static readonly Dictionary<Type, string> Keywords = new()
    {
        [typeof(void)] = "void", [typeof(object)] = "object", [typeof(string)] = "string", [typeof(bool)] = "bool",
        [typeof(char)] = "char", [typeof(byte)] = "byte", [typeof(sbyte)] = "sbyte", [typeof(short)] = "short",
        [typeof(ushort)] = "ushort", [typeof(int)] = "int", [typeof(uint)] = "uint", [typeof(long)] = "long",
        [typeof(ulong)] = "ulong", [typeof(float)] = "float", [typeof(double)] = "double", [typeof(decimal)] = "decimal",
    };

    static void Main()
    {
        var paths = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")).Split(Path.PathSeparator);
        var names = paths.Select(Path.GetFileNameWithoutExtension).Where(name => name.StartsWith("System."));
        var all = names.SelectMany(name => Assembly.Load(name).GetExportedTypes()).Where(it => !it.IsNested && IsUsual(it));
        var chosen = all.Where(it => Others.IsMatch(it.FullName) || (Namespaces.IsMatch(it.Namespace) && !it.Name.EndsWith("Attribute")));
        var withBases = chosen.SelectMany(it => Bases(it).Append(it)).Select(Open).ToHashSet();
        var listed = all.Where(withBases.Contains);
        Console.WriteLine($"# Written by benches/dotnet/Library.cs from .NET {Environment.Version.Major}. Do not edit.");
        // Types are known by their simple names, and the shortest namespace keeps a name that several have.
        foreach (var type in listed.OrderBy(it => it.FullName.Length).DistinctBy(it => it.Name).OrderBy(it => it.FullName, StringComparer.Ordinal))
        {
            var supertypes = string.Join(",", Bases(type).Concat(type.GetInterfaces()).Where(IsTelling).Select(Spell));
            Console.WriteLine($"{Sort(type)} {Spell(type, declares: true)}{(supertypes == "" ? "" : ":")}{supertypes}");
            var members = Members(type).Where(_ => !type.IsEnum);
            foreach (var alike in members.Distinct().Order().GroupBy(it => (it.Before, it.After), it => it.Name))
                Console.WriteLine($" {alike.Key.Before} {string.Join("|", alike)}{alike.Key.After}");
        }
    }

    // The compiler marks each `ref struct` as obsolete, to keep older compilers from it.
    static bool IsUsual(MemberInfo it) => it is Type { IsByRefLike: true } || !it.IsDefined(typeof(ObsoleteAttribute));

    static Type Open(Type type) => type.IsGenericType ? type.GetGenericTypeDefinition() : type;

    static IEnumerable<Type> Bases(Type type) => type.BaseType is { } next ? Bases(next).Prepend(next) : [];

    // Every number has dozens of interfaces for generic arithmetic.
    static bool IsTelling(Type type) => type.IsPublic && type != typeof(object) && type != typeof(ValueType)
        && !Regex.IsMatch(type.FullName ?? $"{type.Namespace}.{type.Name}", @"^System\.(Numerics|Runtime)\.|^System\.I(Span|Utf8|Pars)");

    static string Sort(Type type) => type switch
    {
        { IsEnum: true } => "enum",
        { IsValueType: true } => "struct",
        { IsInterface: true } => "interface",
        _ when type.BaseType == typeof(MulticastDelegate) => "delegate",
        _ => type.IsSealed ? "sealed" : "class",
    };

    static IEnumerable<(string Before, string Name, string After)> Members(Type type)
    {
        var flags = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        foreach (var field in type.GetFields(flags).Where(it => it.IsPublic && IsUsual(it)))
            yield return (Spell(field.FieldType), field.Name, "");
        foreach (var method in type.GetMembers(flags).OfType<MethodBase>().Where(it => (it.IsPublic || it.IsFamily || it.IsFamilyOrAssembly) && IsUsual(it)))
        {
            var parameters = method.GetParameters();
            if (parameters.Any(it => it.ParameterType.IsPointer || it.ParameterType.Name.Contains("InterpolatedStringHandler")))
                continue;
            var result = method is MethodInfo { ReturnType: var returned } ? Spell(returned) : "void";
            var variables = method.IsGenericMethod ? $"<{string.Join(",", method.GetGenericArguments().Select(Spell))}>" : "";
            var list = $"{variables}({string.Join(",", parameters.Select(Spell))})";
            if (Sort(type) == "delegate" && method.Name != "Invoke")
                continue;
            // Only a lambda or a `new()` needs to know what a constructor takes.
            else if (method is ConstructorInfo && parameters.Any(it => it.ParameterType.BaseType == typeof(MulticastDelegate)))
                yield return (result, "new", list);
            else if (method.Name.StartsWith("get_"))
                yield return parameters.Length == 0 ? (result, method.Name[4..], "") : (result, "this", list);
            else if (method.Name.StartsWith("add_"))
                yield return (Spell(parameters[0].ParameterType), method.Name[4..], "");
            else if (method.Name is "op_Implicit" or "op_Addition" or "op_Subtraction" or "op_Multiply" or "op_Division")
                yield return (result, method.Name, list);
            else if (method.IsDefined(typeof(System.Runtime.CompilerServices.ExtensionAttribute)))
                yield return ($"extension {result}", method.Name, list);
            else if (!method.IsSpecialName)
                yield return (method.IsStatic ? $"static {result}" : result, method.Name, list);
        }
    }

    static string Spell(ParameterInfo it)
    {
        if (it.IsDefined(typeof(ParamArrayAttribute)))
            return $"params {Spell(it.ParameterType.GetElementType())}";
        return $"{(it.ParameterType.IsByRef && !it.IsIn ? "ref " : "")}{Spell(it.ParameterType)}{(it.IsOptional ? "=" : "")}";
    }

    static string Spell(Type type) => Spell(type, declares: false);

    static string Spell(Type type, bool declares)
    {
        if (type.HasElementType)
            return Spell(type.GetElementType()) + (type.IsArray ? "[]" : "");
        if (!declares && Nullable.GetUnderlyingType(type) is { } value)
            return $"{Spell(value)}?";
        // Code outside the library hardly ever names a nested type, such as that of a dictionary's keys.
        if (type is { IsNested: true, IsGenericParameter: false })
            foreach (var name in new[] { "ICollection`1", "IEnumerator`1" })
                if (type.GetInterfaces().FirstOrDefault(it => it.Name == name) is { } standIn)
                    return Spell(standIn);
        var arguments = type.GetGenericArguments().Select(it => declares ? Variance(it) + it.Name : Spell(it));
        var own = Keywords.GetValueOrDefault(type) ?? type.Name.Split('`')[0];
        return type.IsGenericType ? $"{own}<{string.Join(",", arguments)}>" : own;
    }

    static string Variance(Type variable) => (variable.GenericParameterAttributes & GenericParameterAttributes.VarianceMask) switch
    {
        GenericParameterAttributes.Covariant => "out ",
        GenericParameterAttributes.Contravariant => "in ",
        _ => "",
    };
}
