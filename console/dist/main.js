/* preact
The MIT License (MIT)

Copyright (c) 2015-present Jason Miller

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
@preact/signals
The MIT License (MIT)

Copyright (c) 2022-present Preact Team

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE. */
var v=(e,t,o)=>()=>{if(o)throw o[0];try{return e&&(t=e(e=0)),t}catch(r){throw o=[r],r}};async function xp(e,t){let o=e.body.pipeThrough(new TextDecoderStream).getReader(),r="";for(let i=await o.read();!i.done;i=await o.read()){let s=(r+i.value).split(`
`);r=s.pop()??"";for(let a of s)a.startsWith("data:")&&t(JSON.parse(a.slice(5)))}}function Op(e,{url:t,headers:o}){let r={ports:new Set,unwanted:new AbortController},i=a=>r.ports.forEach(l=>l.postMessage(
a)),s=()=>{Kn.get(e)===r&&Kn.delete(e),i(null)};return fetch(t,{headers:o,cache:"no-store",signal:r.unwanted.signal}).then(a=>xp(a,i)).then(s,s),Kn.set(e,r),r}function Mo(e){let t="";e.onmessage=({data:o})=>{
o&&(t=JSON.stringify(o));let r=Kn.get(t);o?(r&&e.postMessage({type:"state",channels:[],batches:[]}),(r??Op(t,o)).ports.add(e)):r?.ports.delete(e)&&r.ports.size===0&&(Kn.delete(t),r.unwanted.abort())}}
var Kn,si=v(()=>{"use strict";Kn=new Map});function Kt(e){e&&e.parentNode&&e.remove()}function aa(e,t,o){var r,i,s,a={},l=arguments.length;for(s in t)s=="key"?r=t[s]:s=="ref"&&typeof e!="function"?i=t[s]:a[s]=t[s];return l>2&&(a.children=l>3?di.
call(arguments,2):o),Vn(e,a,r,i,null)}function Vn(e,t,o,r,i){var s={type:e,props:t,key:o,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:zn,__v:i||++na,__i:-1,__u:0};return!i&&K.vnode&&K.vnode(
s),s}function k(e){return e.children}function yn(e,t){this.props=e,this.context=t,this.__g=0}function zt(e,t){if(t!=null){for(var o;t<e.__k.length;t++)if((o=e.__k[t])&&o.__e)return o.__e;if(typeof e.type!=
"function"||e.props.__P)return null}return e.__&&zt(e.__,e.__i+1)}function ci(e){(8&e.__g||(e.__g|=8,Rt.push(e),Bo++))&&ai==K.debounceRendering||((ai=K.debounceRendering)||queueMicrotask)(la)}function la(){
try{for(var e,t,o,r,i,s,a,l=1;Rt.length;)if(K.__k&&K.__k(),Rt.length>l&&Rt.sort(oa),e=Rt.shift(),l=Rt.length,e&&8&e.__g&&(i=e.__P)&&(r=(t=e.__v).__e,s=[],a=[],(o=Vt({constructor:zn},t)).__v=t.__v+1,K.
vnode&&K.vnode(o),mi(i,o,t,e.__n,i.namespaceURI,32&t.__u?[r]:null,s,r||zt(t),32&t.__u,a),o.__v=t.__v,o.__.__k[o.__i]=o,da(s,o,a),t.__=t.__e=null,o.__e!=r))for(;(o=o.__)&&o.__c&&!o.props.__P;)o.__e=null,
o.__k.some(function(u){return u&&(o.__e=u.__e)})}finally{(Bo=Rt.length)&&(ai||queueMicrotask)(la)}}function ca(e,t,o,r,i,s,a,l,u,p,c){var m,f,d,g,S,_,E,w=r.__k||Xo;for(sa(t)||(t=[t]),u=Ap(o,t,w,u,_=t.
length),m=0;m<_;m++)(d=o.__k[m])!=null&&(f=~d.__i&&w[d.__i]||Jo,d.__i=m,E=mi(e,d,f,i,s,a,l,u,p,c),g=d.__e,(f.ref!=d.ref||8&f.__u)&&(f.ref&&fi(f.ref,null,d,f),d.ref&&c.push(d.ref,d.__c||g,d)),S=S||g,!(4&
d.__u)||d.__v&&u&&u==f.__e&&typeof d.type=="function"?typeof d.type=="function"&&E!==void 0?u=E:g&&(u=g.nextSibling):u=ua(d,u,e,!f.__v),f.__&&(f.__=f.__e=null),d.__u&=-21);return o.__e=S,u}function Ap(e,t,o,r,i){
var s,a,l,u,p,c,m,f,d,g=o.length,S=g,_=0,E=0,w=e.__k=Array(i);for(s=0;s<i;s++)(a=t[s])!=null&&typeof a!="boolean"&&typeof a!="function"?(typeof a!="object"||a.constructor===String?a=w[s]=Vn(null,a):sa(
a)?a=w[s]=Vn(k,{children:a}):a.constructor===zn&&a.__b?a=w[s]=Vn(a.type,a.props,a.key,a.ref,a.__v):w[s]=a,u=s+_,a.__=e,a.__b=e.__b+1,l=null,~(p=a.__i=Pp(a,o,u,S))&&(S--,(l=o[p])&&(l.__u|=2)),l&&l.__v?
(a.__u|=16,p==u-1?_--:p==u+1?_++:p!=u&&(p>u?_--:_++,E=1)):(~p||(i>g?_--:i<g&&_++),typeof a.type!="function"&&(a.__u|=4))):w[s]=null;if(E){for(c=[],m=[],s=0;s<i;s++)if((a=w[s])&&16&a.__u){for(_=0,f=c.length;_<
f;)c[d=_+f>>1]<a.__i?_=d+1:f=d;c[_]=a.__i,m[s]=_+1}for(_=c.length;s--;)m[s]&&(m[s]==_?_--:w[s].__u|=4)}if(S)for(s=0;s<g;s++)!(l=o[s])||2&l.__u||(l.__e==r&&(r=zt(l)),hi(l,l));return r}function ua(e,t,o,r){
var i,s,a,l,u;if(typeof e.type=="function"){if(e.props.__P)return t;if(i=e.__k)for(s=0;s<i.length;s++)(a=i[s])&&(a.__=e,t=ua(a,t,o,!1));return t}for(t&&!t.parentNode&&(t=zt(e))&&!t.parentNode&&(t=null),
l=e.__e,u=t;u&&u.nodeType==8;)u=u.nextSibling;for(l!=u&&(!r&&o.moveBefore&&l.parentNode?o.moveBefore(l,t):o.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s");)
;return t}function Pp(e,t,o,r){var i,s=e.key,a=e.type,l=t[o],u=l&&!(2&l.__u);if(l===null&&s==null||u&&s==l.key&&a==l.type)return o;if(r>(u?1:0)){for(i=o-1;i>=0;i--)if((l=t[i])&&!(2&l.__u)&&s==l.key&&a==
l.type)return i;for(i=o+1;i<t.length;i++)if((l=t[i])&&!(2&l.__u)&&s==l.key&&a==l.type)return i}return-1}function ta(e,t,o){o==null&&(o=""),t[0]=="-"?e.setProperty(t,o):e[t]=o}function No(e,t,o,r,i){var s,
a;if(t=="style")if(typeof o=="string")e.style.cssText=o;else{if(typeof r=="string"&&(e.style.cssText=r=""),r)for(t in r)o&&t in o||ta(e.style,t);if(o)for(t in o)r&&o[t]===r[t]||ta(e.style,t,o[t])}else if(t[0]==
"o"&&t[1]=="n")typeof o!="function"&&(o=null),(e.__e||(e.__e={}))[t]=o,o&&typeof r=="function"||(a=li[t]||(li[t]=Rp(t)),(e.__a||(e.__a={}))[t]=pi,s=t!=(t=t.replace(ra,"$1")),(t=t.slice(2))[0]<"a"&&(t=
t.toLowerCase()),o?e.addEventListener(t,a,s):e.removeEventListener(t,a,s));else{if(i=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&
t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=o??"")}catch{}if(typeof o=="function")return;o==null||o===
!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&o==1?"":o)}}function Rp(e){return function(t){var o=this.__e;if(o){if(o=o[e],t[Fo]==null)t[Fo]=pi++;else if(t[Fo]<this.__a[e])return;return o(
K.event?K.event(t):t)}}}function mi(e,t,o,r,i,s,a,l,u,p){var c,m,f,d,g,S,_,E,w,T,R,te,ke,Xe,Te,Ze,Ae,Ue,O=t.type;if(t.constructor!==zn)return null;128&o.__u&&(u=32&o.__u,c=o.__c.__z)&&(t.__u|=u,m=s=[],
c.nodeType==8?l=Io(c,s):s.push(c),l=s[0]||l),(c=K.__b)&&c(t);e:if(typeof O=="function"){f=a.length;try{if(E=t.props,w=(c=O.prototype)&&c.render,T=(c=O.contextType)&&r[c.__c],R=c?T?T.props.value:c.__:r,
(d=o.__c)?(t.__c=d,2&d.__g&&(d.__g|=1)):(w?t.__c=d=new O(E,R):(t.__c=d=new yn(E,R),d.constructor=O,d.render=$p),T&&T.sub(d),d.state||(d.state={}),d.__n=r,d.__g|=8,d.__h=[],d.__k=[]),w&&(d.__s||(d.__s=
d.state),O.getDerivedStateFromProps&&(d.__s==d.state&&(d.__s=Vt({},d.__s)),Vt(d.__s,O.getDerivedStateFromProps(E,d.__s)))),g=d.props,S=d.state,d.__v=t,o.__c){if(E!==g&&w&&!O.getDerivedStateFromProps&&
d.componentWillReceiveProps&&d.componentWillReceiveProps(E,R),t.__v==o.__v&&!(8&d.__g)||!(4&d.__g)&&d.shouldComponentUpdate&&d.shouldComponentUpdate(E,d.__s,R)===!1){t.__v!=o.__v&&(d.props=E,d.state=d.
__s,d.__g&=-9),t.__e=o.__e,t.__k=o.__k,t.__k.some(function(j){j&&(j.__=t)}),Xo.push.apply(d.__h,d.__k),d.__k=[],d.__h.length&&a.push(d),l=zt(o);break e}d.componentWillUpdate&&d.componentWillUpdate(E,d.
__s,R),w&&d.componentDidUpdate&&d.__h.push(function(){d.componentDidUpdate(g,S,_)})}else w&&!O.getDerivedStateFromProps&&d.componentWillMount&&d.componentWillMount(),w&&d.componentDidMount&&d.__h.push(
d.componentDidMount);d.context=R,d.props=E,d.__P=e,d.__g&=-5,te=K.__r,ke=w?1:25;do d.__g&=-9,te&&te(t),c=d.render(d.props,d.state=d.__s,d.context);while(8&d.__g&&--ke);w&&(Xo.push.apply(d.__h,d.__k),d.
__k=[]),d.state=d.__s,d.getChildContext&&(r=Vt({},r,d.getChildContext())),w&&o.__c&&d.getSnapshotBeforeUpdate&&(_=d.getSnapshotBeforeUpdate(g,S)),Xe=c&&c.type===k&&c.key==null?c.props.children:c,E.__P&&
(c=l,i=(e=E.__P).namespaceURI,u=s=null,o.props&&o.props.__P!=e&&(o.__k.some(function(j){j&&hi(j,j)}),o.__k=null),l=o.__k&&zt(o,0)),l=ca(e,Xe,t,o,r,i,s,a,l,u,p),E.__P&&(t.__e=null,l=c),t.__u&=-161,m&&m.
some(Kt),d.__h.length&&a.push(d),1&d.__g&&(d.__g&=-4)}catch(j){if(a.length=f,t.__v=null,u||s)if(j&&j.then){if(t.__u|=128|u,s){for(~(Ae=s.indexOf(l||void 0))||(Ae=s.length);(Ue=s[Ae-1])&&Ue.nodeType==8;)
Ae--;for(;Ae<s.length;Ae++)if(Ue=s[Ae])if(s[Ae]=null,Te){if(Ue==Ze)break}else{if(Ue.nodeType!=8)break;Ue.data.startsWith("$s")&&(Ze=Io(Te=Ue))}}if(!Te){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;
Te=l}(c=Io(Te=t.__c.__z||(t.__c.__z=Te)))?(t.__e=Te,l=c):t.__e=l,l=l&&l.nextSibling}else s&&s.some(Kt);else t.__e=o.__e;t.__k||(t.__k=o.__k||[]),t.__k.some(function(G){G&&(G.__=t)}),j&&j.then||pa(t),(c=
o.__c)&&c.__v!=t&&((t.__c=c).__v=t),K.__e(j,t,o)}}else l=t.__e=Lp(o.__e,t,o,r,i,s,a,u,p,e);return(c=K.diffed)&&c(t),l}function Io(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var o=1;e=e.nextSibling;){
if(e.nodeType==8){if(e.data.startsWith("$s"))o++;else if(e.data.startsWith("/$s")&&!--o)return e}t&&t.push(e)}}function pa(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(pa))}function da(e,t,o){for(var r=0;r<
o.length;)fi(o[r++],o[r++],o[r++]);K.__c&&K.__c(t,e),e.some(function(i){try{e=i.__h,i.__h=[],e.some(function(s){s.call(i)})}catch(s){K.__e(s,i.__v)}})}function Lp(e,t,o,r,i,s,a,l,u,p){var c,m,f,d,g,S,
_,E,w=o.props||Jo,T=t.props,R=t.type;if(R=="svg"?i="http://www.w3.org/2000/svg":R=="math"?i="http://www.w3.org/1998/Math/MathML":i||(i="http://www.w3.org/1999/xhtml"),s){for(c=0;c<s.length;c++)if((g=s[c])&&
(R?g.localName==R:g.nodeType==3)){e=g,s[c]=null;break}}if(!e){if(E=p.ownerDocument||document,!R)return E.createTextNode(T);e=E.createElementNS(i,R,T.is?T:p),l&&(K.__m&&K.__m(t,s),l=!1),s=null}if(R){if(p=
R=="template"&&e.content||e,s=R=="textarea"&&T.defaultValue!=null?null:s&&di.call(p.childNodes),!l&&s)for(w={},c=0;c<e.attributes.length;c++)w[(g=e.attributes[c]).name]=g.value;for(c in w)g=w[c],c=="d\
angerouslySetInnerHTML"?f=g:c=="children"||c in T||c=="value"&&"defaultValue"in T||c=="checked"&&"defaultChecked"in T||No(e,c,null,g,i);for(c in T)g=T[c],c=="children"?d=g:c=="dangerouslySetInnerHTML"?
m=g:c=="value"?S=g:c=="checked"?_=g:l&&typeof g!="function"||w[c]===g||No(e,c,g,w[c],i);m?(l||f&&(m.__html==f.__html||m.__html==e.innerHTML)||(e.innerHTML=m.__html),t.__k=[]):(f&&(e.textContent=""),(R==
"foreignObject"||i=="http://www.w3.org/1998/Math/MathML"&&Tp.test(R))&&(i="http://www.w3.org/1999/xhtml"),ca(p,d,t,o,r,i,s,a,s?s[0]:o.__k&&zt(o,0),l,u),s&&s.some(Kt)),l&&R!="textarea"||(c="value",R=="\
progress"&&S==null?e.removeAttribute(c):S==null||S===e[c]&&(R!="progress"||S)||No(e,c,S,w[c],i),c="checked",_!=null&&_!=e[c]&&No(e,c,_,w[c],i))}else w===T||l&&e.data==T||(e.data=T);return e}function fi(e,t,o,r){
try{typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(i){K.__e(i,o)}}function hi(e,t,o){var r,i,s,a;if(K.unmount&&K.unmount(
e),!(r=e.ref)||r.current&&r.current!=e.__e||fi(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(l){K.__e(l,t)}r.__P=r.__n=null}if(r=e.__k)for(a=0;a<r.length;a++)r[a]&&
hi(r[a],t,typeof e.type!="function"||o&&!e.props.__P);o||((r=e.__c)&&(r=r.__z)&&(i=Io(r,s=[]))&&(r==e.__e&&s.some(Kt),Kt(i),Kt(r)),Kt(e.__e)),e.__e=e.__c=e.__=null}function $p(e,t,o){return this.constructor(
e,o)}function ma(e,t){var o,r,i,s;K.__&&K.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(o=e&&32&e.__u)?null:t.__k,t.__k=Vn(k,{children:[e]}),i=[],s=[],mi(t,t.__k,r||Jo,Jo,t.namespaceURI,r?null:t.firstChild?
di.call(t.childNodes):null,i,r?r.__e:t.firstChild,o,s),da(i,t.__k,s),t.__k.props.children=null}function gi(e){function t(o){var r,i;return this.getChildContext||(r=new Set,(i={})[t.__c]=this,this.getChildContext=
function(){return i},this.shouldComponentUpdate=function(s){this.props.value!=s.value&&r.forEach(function(a){a.__g|=4,ci(a)})},this.sub=function(s){r.add(s);var a=s.componentWillUnmount;s.componentWillUnmount=
function(){r.delete(s),a&&a.call(s)}}),o.children}return t.__c="__cC"+ia++,t.__=e,t.Provider=(t.Consumer=function(o,r){return o.children(r)}).contextType=t,t}var K,na,ui,Rt,ai,Bo,oa,Fo,ra,pi,li,ia,zn,
Jo,Xo,Tp,sa,di,Vt,Yt=v(()=>{zn=Symbol.for("pv"),Jo={},Xo=[],Tp=/^m(i|n|o|s|text|space)$/,sa=Array.isArray,di=Xo.slice,Vt=Object.assign;K={__e:function(e,t,o,r){for(var i,s,a;t=t.__;)if((i=t.__c)&&(t=i.
__v)&&!(1&i.__g)){i.__g|=4;try{if((a=(s=i.constructor)&&s.getDerivedStateFromError)&&i.setState(s.getDerivedStateFromError(e)),i.componentDidCatch&&(i.componentDidCatch(e,r||{}),a=1),a&&8&i.__g)return void(i.
__g|=2)}catch(l){e=l}}throw Bo=0,e}},na=0,ui=function(e){return e!=null&&e.constructor===zn},yn.prototype.setState=function(e,t){var o=this.__s;o&&o!=this.state||(o=this.__s=Vt({},this.state)),typeof e==
"function"&&(e=e(Vt({},o),this.props)),e&&(Vt(o,e),this.__v&&(t&&this.__k.push(t),ci(this)))},yn.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),ci(this))},yn.prototype.render=
k,Rt=[],Bo=0,oa=function(e,t){return e.__v.__b-t.__v.__b},Fo=Symbol(),ra=/(PointerCapture)$|Capture$/i,pi=0,li={},ia=0});function Zt(e){var t=Sa++;Pe.__h&&Pe.__h(Re,t,Uo||e),Uo=0;var o=Re.__H||(Re.__H={__:[],__h:[]});return o.__[t]||(o.__[t]={})}function b(e){return Uo=1,Dp(Ea,e)}function Dp(e,t,o){var r,i=Zt(2);return i.
t=e,i.__c||(i.__=[o?o(t):Ea(void 0,t),function(s){var a=(i.__N||i.__)[0],l=i.t(a,s);yi(a,l)||(i.__N=[l,i.__[1]],i.__c.setState({}))}],i.__c=Re,Re.__f||(Re.__f=!0,Re.shouldComponentUpdate=(r=Re.shouldComponentUpdate,
function(s,a,l){var u=this.__H;if(!u)return!0;var p=!1,c=this.props!=s;if(u.__.some(function(f){f.__N&&(p=!0,yi(f.__[0],f.__N[0])||(c=!0))}),r){var m=r.call(this,s,a,l);return p?m||c:m}return!p||c}))),
i.__}function ne(e,t){var o=Zt(3);!Pe.__s&&bi(o.__H,t)&&(o.__P=!0,o.__=e,o.u=t,Re.__H.__h.push(o))}function me(e,t){var o=Zt(4);!Pe.__s&&bi(o.__H,t)&&(o.__P=!1,o.__=e,o.u=t,Re.__h.push(o))}function se(e){
return Uo=5,ce(function(){return{current:e}},[])}function ce(e,t){var o=Zt(7);return bi(o.__H,t)&&(o.__=e(),o.__H=t),o.__}function Zn(e){var t=Re.context[e.__c],o=Zt(9);return o.c=e,t?(o.__==null&&(o.
__=!0,t.sub(Re)),t.props.value):e.__}function Ca(e){var t=Zt(10),o=b();return t.__=e,Re.componentDidCatch||(Re.componentDidCatch=function(r,i){t.__&&t.__(r,i),o[1](r)}),[o[0],function(){return o[1]()}]}
function qo(){for(var e=Zt(11),t=Re.__v;!e.__;){var o=t.__c||t,r=o.__m||!t.__&&(o.__m=["P0",0]);r&&(e.__=r[0]+"-"+r[1]++),t=t.__}return e.__}function ka(e){for(var t,o=[],r=function(){try{Yn(t)}catch(i){
e?Pe.__e(i,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw i},o.push(t))}};t=Ho.shift();)r();Ho=o}function Mp(){var e;do for(ka(1);e=wa.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(Yn),t.__h.some(vi),
t.__h=[]}catch(o){t.__h=[],Pe.__e(o,e.__v)}}while(Ho.length)}function Np(e){var t=function(){clearTimeout(o),ba&&cancelAnimationFrame(r),setTimeout(e)},o=setTimeout(t,35),r=ba&&requestAnimationFrame(t)}
function _a(e){e!=1&&fa==Pe.requestAnimationFrame||((fa=Pe.requestAnimationFrame)||Np)(Mp)}function Yn(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function vi(e){e.__c=e.__()}function bi(e,t){
return!e||e.length!=t.length||t.some(function(o,r){return!yi(o,e[r])})}function Ea(e,t){return typeof t=="function"?t(e):t}var Sa,Re,fa,yi,Uo,wa,Ho,Pe,ha,ga,ya,va,ba,L=v(()=>{Yt();yi=Object.is,Uo=0,wa=
[],Ho=[],Pe=K,ha=Pe.__r,ga=Pe.diffed,ya=Pe.__c,va=Pe.unmount;Pe.__k=ka,Pe.__r=function(e){ha&&ha(e);var t=e.__c,o=t.__H;o&&(Re==t?t.__h=[]:(o.__h.some(Yn),o.__h.some(vi)),o.__h=[],o.__.some(function(r){
r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),Re=t,Sa=0},Pe.diffed=function(e){ga&&ga(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&_a(wa.push(t)),t.__H.__.some(function(o){o.u&&(o.__H=o.u)})),Re=null},Pe.__c=
function(e,t){t.some(function(o){try{o.__h.some(Yn),o.__h=o.__h.filter(function(r){return!r.__||vi(r)})}catch(r){o.__h=[function(){throw r}]}}),ya&&ya(e,t)},Pe.unmount=function(e){va&&va(e);var t,o,r=e.
__c;r&&r.__H&&(r.__H.__.some(function(i){try{if(i.__P&&i.__c){if(o===void 0){for(o=e.__;o&&(!o.__c||!o.__c.__P);)o=o.__;o=o&&o.__c}i.__P=o,_a(Ho.push(i))}else Yn(i)}catch(s){t=s}}),r.__H=void 0,t&&Pe.
__e(t,r.__v))};ba=typeof requestAnimationFrame=="function"});function Ko(){if(wt>1)wt--;else{var e,t=!1;for((function(){var i=jo;for(jo=void 0;i!==void 0;){var s=i.S;if(s.v===i.v)for(var a=s.t;a!==void 0;a=a.x)a.i===i.i&&(a.i=s.i);i=i.o}})();eo!==void 0;){var o=eo;
for(eo=void 0,Wo++;o!==void 0;){var r=o.u;if(o.u=void 0,o.f&=-3,!(8&o.f)&&Oa(o))try{o.c()}catch(i){t||(e=i,t=!0)}o=r}}if(Wo=0,wt--,t)throw e}}function Si(e){if(wt>0)return e();_i=++Ip,wt++;try{return e()}finally{
Ko()}}function Qt(e){var t=ge,o=Qn;ge=void 0,Qn=void 0;try{return e()}finally{ge=t,Qn=o}}function xa(e){if(ge!==void 0){var t=e.n;if(t===void 0||t.t!==ge)return t={i:0,S:e,p:ge.s,n:void 0,t:ge,e:void 0,
x:void 0,r:t},ge.s!==void 0&&(ge.s.n=t),ge.s=t,e.n=t,32&ge.f&&e.S(t),t;if(t.i===-1)return t.i=0,t.n!==void 0&&(t.n.p=t.p,t.p!==void 0&&(t.p.n=t.n),t.p=ge.s,t.n=void 0,ge.s.n=t,ge.s=t),t}}function Ee(e,t){
this.v=e,this.i=0,this.n=void 0,this.t=void 0,this.l=0,this.W=t?.watched,this.Z=t?.unwatched,this.name=t?.name}function U(e,t){return new Ee(e,t)}function Oa(e){for(var t=e.s;t!==void 0;t=t.n)if(t.S.i!==
t.i||!t.S.h()||t.S.i!==t.i)return!0;return!1}function Ta(e){for(var t=e.s;t!==void 0;t=t.n){var o=t.S.n;if(o!==void 0&&(t.r=o),t.S.n=t,t.i=-1,t.n===void 0){e.s=t;break}}}function Aa(e){for(var t=e.s,o=void 0;t!==
void 0;){var r=t.p;t.i===-1?(t.S.U(t),r!==void 0&&(r.n=t.n),t.n!==void 0&&(t.n.p=r)):o=t,t.S.n=t.r,t.r!==void 0&&(t.r=void 0),t=r}e.s=o}function en(e,t){Ee.call(this,void 0,t),this.x=e,this.s=void 0,this.
g=Go-1,this.f=4}function pt(e,t){return new en(e,t)}function Pa(e){var t=e.j;if(e.j=void 0,typeof t=="function"){wt++;var o=ge;ge=void 0;try{t()}catch(r){throw e.x=void 0,e.f&=-2,e.f|=8,wi(e),r}finally{
ge=o,Ko()}}}function wi(e){for(var t=e.s;t!==void 0;t=t.n)t.S.U(t);e.s=void 0,Pa(e)}function Bp(e){if(ge!==this)throw new Error("Out-of-order effect");Aa(this),ge=e,this.f&=-2;try{8&this.f&&wi(this)}finally{
Ko()}}function vn(e,t){this.x=e,this.j=void 0,this.s=void 0,this.u=void 0,this.f=32,this.name=t?.name,Qn&&Qn.push(this)}function tn(e,t){var o=new vn(e,t);try{o.c()}catch(i){throw o.d(),i}var r=o.d.bind(
o);return r[Symbol.dispose]=r,r}var Fp,Qn,ge,eo,wt,Wo,Ip,_i,jo,Go,Ci=v(()=>{Fp=Symbol.for("preact-signals");ge=void 0;eo=void 0,wt=0,Wo=0,Ip=0,_i=0,jo=void 0,Go=0;Ee.prototype.brand=Fp;Ee.prototype.h=
function(){return!0};Ee.prototype.S=function(e){var t=this,o=this.t;o!==e&&e.e===void 0&&(e.x=o,this.t=e,o!==void 0?o.e=e:Qt(function(){var r;(r=t.W)==null||r.call(t)}))};Ee.prototype.U=function(e){var t=this;
if(this.t!==void 0){var o=e.e,r=e.x;o!==void 0&&(o.x=r,e.e=void 0),r!==void 0&&(r.e=o,e.x=void 0),e===this.t&&(this.t=r,r===void 0&&Qt(function(){var i;(i=t.Z)==null||i.call(t)}))}};Ee.prototype.subscribe=
function(e){var t=this;return tn(function(){var o=t.value;Qt(function(){return e(o)})},{name:"sub"})};Ee.prototype.valueOf=function(){return this.value};Ee.prototype.toString=function(){return this.value+
""};Ee.prototype.toJSON=function(){return this.value};Ee.prototype.peek=function(){var e=this;return Qt(function(){return e.value})};Object.defineProperty(Ee.prototype,"value",{get:function(){var e=xa(
this);return e!==void 0&&(e.i=this.i),this.v},set:function(e){if(e!==this.v){if(Wo>100)throw new Error("Cycle detected");(function(o){wt!==0&&Wo===0&&o.l!==_i&&(o.l=_i,jo={S:o,v:o.v,i:o.i,o:jo})})(this),
this.v=e,this.i++,Go++,wt++;try{for(var t=this.t;t!==void 0;t=t.x)t.t.N()}finally{Ko()}}}});en.prototype=new Ee;en.prototype.h=function(){if(this.f&=-3,1&this.f)return!1;if((36&this.f)==32||(this.f&=-5,
this.g===Go))return!0;if(this.g=Go,this.f|=1,this.i>0&&!Oa(this))return this.f&=-2,!0;var e=ge;try{Ta(this),ge=this;var t=this.x();(16&this.f||this.v!==t||this.i===0)&&(this.v=t,this.f&=-17,this.i++)}catch(o){
this.v=o,this.f|=16,this.i++}return ge=e,Aa(this),this.f&=-2,!0};en.prototype.S=function(e){if(this.t===void 0){this.f|=36;for(var t=this.s;t!==void 0;t=t.n)t.S.S(t)}Ee.prototype.S.call(this,e)};en.prototype.
U=function(e){if(this.t!==void 0&&(Ee.prototype.U.call(this,e),this.t===void 0)){this.f&=-33;for(var t=this.s;t!==void 0;t=t.n)t.S.U(t)}};en.prototype.N=function(){if(!(2&this.f)){this.f|=6;for(var e=this.
t;e!==void 0;e=e.x)e.t.N()}};Object.defineProperty(en.prototype,"value",{get:function(){if(1&this.f)throw new Error("Cycle detected");var e=xa(this);if(this.h(),e!==void 0&&(e.i=this.i),16&this.f)throw this.
v;return this.v}});vn.prototype.c=function(){var e=this.S();try{if(8&this.f||this.x===void 0)return;var t=this.x();typeof t=="function"&&(this.j=t)}finally{e()}};vn.prototype.S=function(){if(1&this.f)
throw new Error("Cycle detected");this.f|=1,this.f&=-9,Pa(this),Ta(this),wt++;var e=ge;return ge=this,Bp.bind(this,e)};vn.prototype.N=function(){2&this.f||(this.f|=2,this.u=eo,eo=this)};vn.prototype.d=
function(){this.x=void 0,this.f|=8,1&this.f||wi(this)};vn.prototype.dispose=function(){this.d()}});function nn(e,t){K[e]=t.bind(null,K[e]||function(){})}function to(e){if(Vo){var t=Vo;Vo=void 0,t()}Vo=e&&e.S()}function $a(e){var t=this,o=e.data,r=Hp(o);r.name="ReactiveDom",r.value=o;var i=ce(function(){
for(var l=t,u=t.__v;u=u.__;)if(u.__c){u.__c.__$f|=4;break}var p=pt(function(){var d=r.value.value;return d===0?0:d===!0?"":d||""}),c=pt(function(){return!Array.isArray(p.value)&&!ui(p.value)}),m=tn(function(){
if(this.N=Da,c.value){var d=p.value;l.__v&&l.__v.__e&&l.__v.__e.nodeType===3&&(l.__v.__e.data=d)}}),f=t.__$u.d;return t.__$u.d=function(){m(),f.call(this)},[c,p]},[]),s=i[0],a=i[1];return s.value?a.peek():
a.value}function Up(e,t,o,r){var i=t in e&&e.ownerSVGElement===void 0,s=U(o);return{o:function(a,l){s.value=a,r=l},d:tn(function(){this.N=Da;var a=s.value.value;r[t]!==a&&(r[t]=a,i?e[t]=a:a!=null&&(a!==
!1||t[4]==="-")?e.setAttribute(t,a):e.removeAttribute(t))})}}function Hp(e,t){return ce(function(){return U(e,t)},[])}function Wp(){Si(function(){for(var e;e=La.shift();)Ra.call(e)})}function Da(){La.
push(this)===1&&(K.requestAnimationFrame||qp)(Wp)}var Ra,zo,Vo,Xp,La,qp,Ie=v(()=>{Yt();L();Ci();Ci();Xp=typeof window<"u"&&!!window.__PREACT_SIGNALS_DEVTOOLS__,La=[];tn(function(){Ra=this.N})();$a.displayName=
"ReactiveTextNode";Object.defineProperties(Ee.prototype,{constructor:{configurable:!0,value:aa(k,null).constructor},type:{configurable:!0,value:$a},props:{configurable:!0,get:function(){var e=this;return{
data:{get value(){return e.value}}}}},__b:{configurable:!0,value:1}});nn("__b",function(e,t){if(to(),zo=void 0,typeof t.type=="string"){var o,r=t.props;for(var i in r)if(i!=="children"){var s=r[i];s instanceof
Ee&&(o||(t.__np=o={}),o[i]=s,r[i]=s.peek())}}e(t)});nn("__r",function(e,t){if(e(t),t.type!==k){to();var o,r=t.__c;r&&(r.__$f&=-2,(o=r.__$u)===void 0&&(r.__$u=o=(function(i,s){var a;return tn(function(){
a=this},{name:s}),a.c=i,a})((function(i){return function(){var s;Xp&&((s=this.y)==null||s.call(this)),i.__$f|=1,i.setState({})}})(r),typeof t.type=="function"?t.type.displayName||t.type.name:""))),zo=
r,to(o)}});nn("__e",function(e,t,o,r){to(),zo=void 0,e(t,o,r)});nn("diffed",function(e,t){to(),zo=void 0;var o;if(typeof t.type=="string"&&(o=t.__e)){var r=t.__np,i=t.props,s=o.U;if(s)for(var a in s){
var l=s[a];l===void 0||r&&a in r||(l.d(),s[a]=void 0)}if(r){s||(s={},o.U=s);for(var u in r){var p=s[u],c=r[u];p===void 0?(p=Up(o,u,c,i),s[u]=p):p.o(c,i)}}}e(t)});nn("unmount",function(e,t){if(typeof t.
type=="string"){var o=t.__e;if(o){var r=o.U;if(r){o.U=void 0;for(var i in r){var s=r[i];s&&s.d()}}}var a=t.__np;if(a){var l=t.props;for(var u in a)l[u]=a[u]}t.__np=void 0}else{var p=t.__c;if(p){p.__$f|=
8;var c=p.__$u;c&&(p.__$u=void 0,c.d());var m=p.__$m;if(m){p.__$m=void 0;for(var f;f=m.pop();)f[Symbol.dispose]&&f[Symbol.dispose]()}}}e(t)});nn("__k",function(e){return Qt(e)});nn("__h",function(e,t,o,r){
r<3&&(t.__$f|=2),e(t,o,r)});yn.prototype.shouldComponentUpdate=function(e,t){if(this.__R)return!0;var o=this.__$u,r=o&&o.s!==void 0;for(var i in t)return!0;if(this.__f||typeof this.u=="boolean"&&this.
u===!0){var s=2&this.__$f;if(!(r||s||4&this.__$f)||1&this.__$f)return!0}else if(!(r||4&this.__$f)||3&this.__$f)return!0;for(var a in e)if(a!=="__source"&&e[a]!==this.props[a])return!0;for(var l in this.
props)if(!(l in e))return!0;return!1};qp=function(e){queueMicrotask(function(){queueMicrotask(e)})}});function ki(e){return/^(s3|https?):\/\//i.test(e)}function Ct(e){return ki(e)?{type:"file",url:e}:{type:"file",path:e}}var bn=v(()=>{"use strict"});function h(e,t,o,r,i){let s=t.replace(/\{(\w+)\}/g,(u,p)=>{let c=encodeURIComponent(o[p]);return(p==="path"||p==="folder")&&!ki(String(o[p]))?c.replaceAll("%2F","/"):c}),a=Object.entries(o.query??{}).
filter(([,u])=>u!=null&&u!==""),l=new URLSearchParams(a.map(([u,p])=>[u,String(p)])).toString();return{method:e.toUpperCase(),path:l?`${s}?${l}`:s,body:r,headers:i}}function Be(e){return new URL(`.${e}`,
location.href).href}var F,A,ue,dt,kt,no,Ne,I=v(()=>{"use strict";bn();F="/v1/channels/{channel}",A=`${F}/layers/{layer}`,ue=`${F}/schedule`,dt=`${F}/outputs/{output}`,kt=`${F}/scenes/{scene}`,no=`${F}\
/highlights/{highlight}`,Ne={"If-None-Match":"*"}});function _n(){return Je.value?{Authorization:`Bearer ${Je.value}`}:{}}function Fa(e){sessionStorage.setItem(oo(),e),Je.value=e}function Ia(){Je.value=null,location.reload()}function Zo(e,t=!1){sessionStorage.
clear(),localStorage.removeItem(Yo),e?t?localStorage.setItem(Yo,e):sessionStorage.setItem(oo(),e):localStorage.setItem(Na,String(Date.now())),Ia()}var Yo,Na,oo,jp,Je,Le,on,D,mt,Qe,Ma,H=v(()=>{"use str\
ict";Ie();Yo="lamina.token",Na="lamina.signed-out",oo=()=>Yo+(localStorage.getItem(Na)??""),jp=()=>sessionStorage.getItem(oo())??localStorage.getItem(Yo),Je=U(jp()),Le=U(null),on=U(null),D=pt(()=>Le.value!==
null&&Le.value.role!=="viewer"),mt=pt(()=>Le.value?.role==="admin"),Qe=pt(()=>D.value&&!Le.value?.channels);Ma=oo();for(let e of["storage","pageshow"])addEventListener(e,()=>{oo()!==Ma&&(sessionStorage.
removeItem(Ma),Ia())})});async function tt({method:e,path:t,body:o,headers:r},i){let s=o!==void 0&&!(o instanceof File),a=await fetch(Be(t),{method:e,body:s?JSON.stringify(o):o,headers:{..._n(),...s&&{"Content-Type":"applicat\
ion/json"},...r},cache:"no-store",...i});if(!a.ok)throw V.read(a.status,await a.text());return a}async function W(e,t){let o=await(await tt(e,{signal:t})).text();return o?JSON.parse(o):void 0}async function Sn(e,t,o){
let r=[];for(let i=e.path;i;){let s=await tt({...e,path:i},{signal:t});r=r.concat(await s.json()),i=/<([^>]+)>;\s*rel="next"/.exec(s.headers.get("Link")??"")?.[1],o?.(r)}return r}function Et(e){return new Promise(
t=>setTimeout(t,e))}var V,pe=v(()=>{"use strict";I();H();V=class e extends Error{constructor(o,r,i=[{field:"",detail:r}]){super(r);this.status=o;this.faults=i}status;faults;get isPassing(){return[0,502,
503,504].includes(this.status)}static from(o){return o instanceof e?o:new e(0,"The server does not answer.")}static read(o,r){try{let{detail:i,field:s,errors:a}=JSON.parse(r);if(i)return new e(o,i,a?.
length?a:[{field:s??"",detail:i}])}catch{}return new e(o,`The server answered with status ${o}.`)}}});function Gp(e){if("SharedWorker"in globalThis){let r=new SharedWorker(import.meta.url,{type:"module"});return r.onerror=e,r.port}let{port1:t,port2:o}=new MessageChannel;return Mo(o),t}function Ba(e,t){
return new Promise(o=>{let r=Gp(s),i=a=>r.postMessage(a);function s(){i(null),r.close(),o()}r.onmessage=({data:a})=>a?t(a):s(),e.onabort=s,i({url:Be(h("get","/v1/events",{query:{meters:!0}}).path),headers:_n()})})}
var Ja=v(()=>{"use strict";I();si();H()});function nt(e){let t=new Map;return o=>t.get(o)??t.set(o,U(e)).get(o)}function Ha(){return er.signal}function Lt(e=zp){return Qo.add(e),Ua(),new Promise(t=>Ei.push(t))}async function Yp(e){let t=AbortSignal.
timeout(Kp),o=s=>({...s,readAt:performance.now()}),[r]=e;if(e.length===1&&typeof r=="string"&&Y.value?.some(({name:s})=>s===r)){let s=await W(h("get",F,{channel:r}),t).catch(()=>null);if(s){Y.value=Y.
value.map(a=>a.name===r?o(s):a);return}}(!Le.value||de.value)&&(Le.value=await W(h("get","/v1/me",{}),t));let i=await W(h("get","/v1/channels",{}),t);Y.value=i.map(o).sort((s,a)=>s.name.localeCompare(
a.name,"en",{numeric:!0}))}async function Zp(){for(;;){Qo.size===0&&await new Promise(o=>Ua=o);let[e,t]=[[...Qo],Ei];Qo.clear(),Ei=[];try{await Yp(e),er.signal.aborted&&(er=new AbortController),de.value=
on.value=null}catch(o){tr.abort(),V.from(o).status===401?on.value=Je.value?"The server no longer accepts this token.":"":(er.abort(),de.value??=new Date)}t.forEach(o=>o()),await Et(Vp)}}function Qp(e){
e.type==="state"?(ro.value++,Lt(),W(h("get","/v1/me",{})).then(t=>Le.value=t,V.from)):e.type==="meters"?io(e.channel).value=e.resource:(e.type.startsWith("schedule_")&&xi(e.channel).value++,e.type==="\
as_run"&&so(e.channel).value++,e.type==="gallery_changed"&&ao(e.channel).value++,Lt(e.channel))}function qa(){return!document.hidden&&on.value===null}async function ed(){for(;;await Et(Xa/2))!qa()||de.
value||(tr=new AbortController,await Ba(tr.signal,Qp),Lt())}function Wa(){Lt(),Zp(),ed(),setInterval(()=>qa()&&void Lt(),Xa),document.addEventListener("visibilitychange",()=>document.hidden?tr.abort():
void Lt())}var Xa,Kp,Vp,Y,de,ro,io,xi,so,ao,zp,Qo,Ei,Ua,tr,er,Z=v(()=>{"use strict";Ie();I();pe();Ja();H();Xa=1e3,Kp=5e3,Vp=30,Y=U(null),de=U(null),ro=U(0);io=nt(null),xi=nt(0),so=nt(0),ao=nt(0),zp=Symbol(),
Qo=new Set,Ei=[],Ua=()=>{},tr=new AbortController,er=new AbortController});async function ja(){for(;!xt.value;)try{xt.value=await W(h("get","/openapi.json",{}))}catch{await Et(1e3)}}function q(e){return{$ref:`#/components/schemas/${e}`}}function Oi(e){return e.slice(e.lastIndexOf(
"/")+1)}function oe({$ref:e,...t}){let o=t.oneOf?.filter(({type:l})=>l!=="null"),r=[t.type??[]].flat(),i=r.includes("null")||o?.length!==t.oneOf?.length,s=e?xt.value?.components.schemas[Oi(e)]:o?.length===
1?o[0]:void 0;if(!s)return{...t,nullable:i,type:r.find(l=>l!=="null")};let a=oe(s);return{...a,...t,type:a.type,oneOf:a.oneOf,nullable:i||a.nullable}}function _e(e,t){let{properties:o,...r}=oe(e);return{
...r,properties:Object.fromEntries(Object.entries(o??{}).filter(([i])=>t(i)))}}function Ga({parameters:e=[],requestBody:t,responses:o}){let r=e.map(({name:l,schema:u,description:p})=>({name:l,path:l,schema:{
...u,description:p}})),i=Object.entries(o).flatMap(([l,u])=>l==="default"?[]:[u]),s=[t,...i].flatMap(l=>Object.values(l?.content??{})).map(({schema:l={}})=>({prefix:"",schema:l})),a=new Set;for(let{prefix:l,
schema:u}of s){let{properties:p,oneOf:c,items:m,additionalProperties:f}=oe(u),d=p??c??m??f;if(!a.has(d)){a.add(d);for(let[g,S]of Object.entries(p??{}))r.push({name:g,path:l+g,schema:S}),s.push({prefix:`${l}${g}\
.`,schema:S});for(let g of[...c??[],m,f])typeof g=="object"&&s.push({prefix:l,schema:g})}}return r}var xt,be=v(()=>{"use strict";Ie();I();pe();xt=U(null)});function ie(e){let t=Math.max(0,Math.round(e)),[o,r]=[Math.floor(t/3600),Math.floor(t/60)%60];return`${o?`${o}:${rn(r)}`:r}:${rn(t%60)}`}function we(e){let t=new Date(e);return`${rn(t.getHours())}:${rn(
t.getMinutes())}:${rn(t.getSeconds())}`}function Ce(e){let t=new Date(e);return`${t.getFullYear()}-${rn(t.getMonth()+1)}-${rn(t.getDate())}`}function et(e,t){return Ce(e)===Ce(t)?we(e):`${td.format(new Date(
e))} ${we(e)}`}function Ka(e,t){let o=Math.min(4,Math.max(0,Math.floor(Math.log10(e)/3)));return`${(e/1e3**o).toFixed(o>1?1:0)} ${["","k","M","G","T"][o]}${t}`}function Dt(e){return e===void 0||e<=-70?
"\u2212\u221E":e.toFixed(1).replace("-","\u2212")}function ae(e,t){return`${e.toLocaleString("en")} ${t}${e===1?"":"s"}`}function N(e){let t=(o,r)=>nd.get(o)??(r===0?o.replace(/^./,i=>i.toUpperCase()):
o);return e.split("_").map(t).join(" ")}function wn(e){if(/(bit|mux_)rate$/.test(e))return{stem:e,unit:"bit/s"};if(e==="hz")return{stem:"frequency",unit:"Hz"};let[t,o]=Object.entries(od).find(([r])=>e.
endsWith(`_${r}`))??[];return{stem:t?e.slice(0,-t.length-1):e,unit:o}}function nr(e){return typeof e=="string"?e:`${e.width}\xD7${e.height}p${e.rate}`}function He(e){return e.slice(e.lastIndexOf("/")+
1)}function rd(e){return He(/^s3:/i.test(e)?e:e.replace(/[?#].*/,""))||e}function ft({series:e,season:t,episode:o,title:r}){let i=[t&&`S${t}`,o&&`E${o}`].filter(Boolean).join(" ");return[e,i,r!==e&&r].
filter(Boolean).join(" \xB7 ")}function $e(e){switch(e?.type){case void 0:return"Empty";case"file":return e.url?rd(e.url):He(e.path??"");case"stream":return e.url;case"html":return e.path?He(e.path):e.
url??"Page";case"color":return`Color ${e.color}`;case"text":return e.text||N(e.value?.type??"text");case"route":return`Channel ${e.channel}${e.layer==null?"":`, layer ${e.layer}`}${e.bus?`, bus ${e.bus}`:
""}${(e.delay_s??0)>=1?`, ${ie(e.delay_s)} later`:""}`;case"replay":return`Replay of ${e.channel}`;case"playlist":return e.watch?`Folder ${e.watch}`:`Playlist of ${e.items?.length??0}`;default:return N(
e.type)}}function ht(e){return"title"in e&&e.title||$e(e)}var rn,td,Va,$t,nd,od,X=v(()=>{"use strict";rn=e=>String(e).padStart(2,"0");td=new Intl.DateTimeFormat("en",{month:"short",day:"numeric"});Va=
e=>Ka(e,"bit/s"),$t=e=>Ka(e,"B");nd=new Map(`AAC AC-3 AMCP API ATSC AV1 BT.601 BT.709 BT.2020 CSV DNxHR DVB FEC FFV1 fMP4 GPU H.264 HEVC HLG HLS HQ HQX HTML ID JSON
   LB LT LUT M3U MP2 MPEG-2 NVENC OGraf OSC P3 PCM PID PMT PQ ProRes QSV RTMP SCTE-35 SDR SQ SRT TS UDP URL VAAPI XML XMLTV YCgCo`.split(/\s+/).map(e=>[e.toLowerCase().replace(/\W/g,""),e]));od={px_s:"\
px/s",px:"px",s:"s",ms:"ms",db:"dB",hz:"Hz",deg:"\xB0",lufs:"LUFS",mb:"MB"}});function De(e){return Object.values(e.layers).sort((t,o)=>t.number-o.number)}function Mt({buses:e={}}){return[qe,...Object.keys(e).sort((t,o)=>t.localeCompare(o,"en",{numeric:!0}))]}function We(e){return(Math.
floor((De(e).at(-1)?.number??0)/10)+1)*10}function je(e,t){return e.status.schedule?.layer===t.number}function Cn({status:e}){return e.state!=="playing"&&e.state!=="paused"||!e.item}function rr({format:e=""}){
return nr(e)}function za({format:e="",aspect:t}){return typeof e!="string"?e.width/e.height:/^(480|576)/.test(e)&&t!=="16:9"?4/3:16/9}function id({format:e=""}){let t=typeof e=="string"?e.replace(/^\d+[pi]/,
""):e.rate,[o=1,r=1]=t.split("/").map(Number),i=Number.isInteger(o)?o/r:Math.round(o)/1.001;return typeof e=="string"&&e.includes("i")?i/2:i}function Ti(e){return e.clock==="manual"?0:Math.max(0,or.value-
e.readAt)/1e3}function ot(e){return Date.parse(e.epoch??"")+e.status.frame/id(e)*1e3}function kn(e){return ot(e)+Ti(e)*1e3}function En({source:e,status:t}){return e?.type==="playlist"&&e.items?.find(({
id:o})=>o===t.item)||e}function ir({source:e,status:t}){return e?.type==="html"?e:t.page?.source?{...t.page.source,type:"html"}:void 0}function Ge(e,t){if(je(e,t)){let r=e.status.schedule?.on_air;return r?
r.title||r.source:"Gap in the schedule"}let o=En(t);return o?.type==="playlist"?t.status.item??$e(o):o?ht(o):$e(o)}function Ai(e,t){let o=e?.type==="file"?e:{},[r,i]=[o.in_s??0,o.speed??1];return{from:r,
to:Math.min(o.out_s??1/0,t,r+(o.duration_s??1/0)*i),speed:i}}function Nt(e,t){let{state:o,position_s:r,duration_s:i}=t.status;if(je(e,t)){let{remaining_s:p,on_air:c}=e.status.schedule;if(p==null)return null;
let[m,f]=[(c?.duration_s??0)+p,Math.max(0,p-Ti(e))];return{from:0,to:m,position:m-f,left:f}}if(r==null||!i)return null;let{from:s,to:a,speed:l}=Ai(En(t),i),u=Math.min(a,r+(o==="playing"?Ti(e)*l:0));return{
from:s,to:a,position:u,left:o==="ended"?0:(a-u)/l}}function Ot(e){let t=De(e);return t.find(o=>je(e,o))??t.find(({source:o,status:r})=>r.duration_s||r.feed||o?.type==="playlist")??t.find(({source:o})=>o)??
t[0]}var or,qe,Q=v(()=>{"use strict";Ie();Z();X();or=U(performance.now());setInterval(()=>document.hidden||de.value||(or.value=performance.now()),250);qe="main"});function Ya(){return location.hash.split("/").slice(1).filter(Boolean)}function rt(e,t="live"){return`#/channels/${e}/${t}`}var Ft,It=v(()=>{"use strict";Ie();Ft=U(Ya());addEventListener("hashchange",
()=>Ft.value=Ya())});function lo(e){return`'${e.replaceAll("'","'\\''")}'`}function Qa({method:e,body:t,headers:o},r,i){let s=["curl","-X",e,lo(r)];i&&s.push(Za);for(let[a,l]of Object.entries(o??{}))s.push("-H",lo(`${a}: ${l}`));
return t instanceof File?s.push("--data-binary",lo(`@./${t.name}`)):t!==void 0&&s.push("-d",lo(JSON.stringify(t))),s.join(" ")}function el(e,t,o){return e.replace(/'?localhost:9400\/([^\s']*)'?/g,(r,i)=>lo(
t+i)+(o?` ${Za}`:""))}var Za,Pi=v(()=>{"use strict";Za='-H "Authorization: Bearer $LAMINA_TOKEN"'});function z(e){e&&(at.value=e.message)}async function fe(e,t){Ri.value=e,at.value=null;let o=null;try{let r=await W(e,Ha());t?.(r)}catch(r){o=V.from(r)}return await Lt(/^\/v1\/channels\/([^/?]+)/.exec(
e.path)?.[1]),o}function co(e){let[t,o]=b([]),r=se({faults:t,isGone:!1}).current,i=()=>{r.faults.length>0&&(at.value=`${e}: ${r.faults.map(({detail:a})=>a).join(" ")}`)};return me(()=>()=>{r.isGone=!0,
i()},[]),[t,a=>{r.faults=a,r.isGone?i():o(a)}]}function ye(e,t){let[o,r]=b({});return ne(()=>{let i=new AbortController,{signal:s}=i;return e(s).then(a=>s.aborted||r({value:a}),a=>s.aborted||r(({value:l})=>({
value:l,refusal:V.from(a)}))),()=>i.abort()},[...t,ro.value]),o}function Ke(e){let[t,o]=b(0);return ne(()=>{let r=setInterval(()=>document.hidden||o(i=>i+1),e);return()=>clearInterval(r)},[e]),t}function xn(e,t){
let[o,r]=b(null),i=se({next:null,isBusy:!1}).current;async function s(a){if(r({value:a}),i.next=t(a),!i.isBusy){i.isBusy=!0;for(let l;l=i.next;){i.next=null;let u=await fe(l);z(u),u?.isPassing&&(i.next=
null)}i.isBusy=!1,r(null)}}return[o?o.value:e,a=>{s(a)}]}var Ri,at,re=v(()=>{"use strict";Ie();L();pe();Z();Ri=U(null),at=U(null)});function n(e,t,o,r,i,s){t||(t={});var a,l,u=t;if("ref"in u&&typeof e!="function")for(l in u={},t)l=="ref"?a=t[l]:u[l]=t[l];var p={type:e,props:u,key:o,ref:a,__k:null,__:null,__b:0,__e:null,__c:null,constructor:sd,
__v:--ad,__i:-1,__u:0};return(i||s)&&(p.__source=i,p.__self=s),K.vnode&&K.vnode(p),p}var sd,ad,y=v(()=>{Yt();Yt();sd=Symbol.for("pv"),ad=0});async function ld(e){if(window.isSecureContext)return navigator.clipboard.writeText(e);let t=r=>{r.clipboardData?.setData("text/plain",e),r.preventDefault()};document.addEventListener("copy",t);let o=document.
execCommand("copy");if(document.removeEventListener("copy",t),!o)throw new Error("not copied")}function lt({text:e,children:t,onCopied:o}){let[r,i]=b(!1);async function s(){try{await ld(await e()),i(!0),
setTimeout(()=>i(!1),1500),o?.()}catch(a){z(a instanceof V?a:new V(0,"The browser did not allow copying."))}}return n("button",{type:"button",class:"quiet copy",onClick:()=>{s()},children:r?"Copied":t})}
function On({call:e,onCopied:t}){return n(lt,{text:()=>Qa(e(),Be(e().path),Je.value!==null),onCopied:t,children:"Copy as curl"})}var Bt=v(()=>{"use strict";L();I();pe();Pi();H();re();y()});function x({call:e,children:t,confirm:o,inTurn:r,label:i,shortcut:s,onReply:a=z,...l}){let[u,p]=b(null),c=se(!1);if(me(()=>{if(!u)return;let S=setTimeout(()=>p(null),cd),_=({key:E})=>{E==="Escape"&&p(
null)};return addEventListener("keydown",_),()=>{clearTimeout(S),removeEventListener("keydown",_)}},[u]),!D.value)return null;let m=()=>typeof e=="function"?e():e,f=u!==null&&u.path===m().path;async function d(){
if(c.current)return;if(o&&!f)return p({at:performance.now(),path:m().path});if(f&&performance.now()-u.at<ud)return;p(null),c.current=!0;let S=async()=>a(await fe(m()));await(r?tl=tl.then(S):S()),c.current=
!1}function g(S){S.preventDefault();let{left:_,bottom:E}=S.currentTarget.getBoundingClientRect();Li.value={call:m(),left:Math.min(_,innerWidth-330),top:Math.min(E+2,innerHeight-80)}}return n("button",
{type:"button",class:`${l.class??""} ${f?"armed":""}`,title:[i,o&&"(press twice)",s&&`[${s}]`].filter(Boolean).join(" ")||void 0,"aria-label":f?"Press again to confirm":i,"aria-keyshortcuts":s,"aria-p\
ressed":l.pressed,disabled:l.disabled,onClick:()=>{d()},onBlur:()=>p(null),onContextMenu:g,children:n("span",{children:t})})}function nl(){let e=se(null),t=Li.value;if(ne(()=>e.current?.querySelector(
"button")?.focus(),[t]),!t)return null;let o=()=>{Li.value=null};return n("div",{ref:e,class:"menu",style:{left:`${t.left}px`,top:`${t.top}px`},onFocusOut:o,onKeyDown:({key:r})=>r==="Escape"&&o(),children:[
n("code",{class:"clipped",children:[t.call.method," ",t.call.path]}),n(On,{call:()=>t.call,onCopied:o})]})}var cd,ud,Li,tl,he=v(()=>{"use strict";Ie();L();H();Bt();re();y();cd=4e3,ud=400,Li=U(null),tl=
Promise.resolve()});function ol({children:e}){let t=de.value!==null,o=se(null);return t&&(o.current??=document.activeElement),me(()=>{t||(o.current?.focus({preventScroll:!0}),o.current=null)},[t]),n("fieldset",{class:"vi\
ew",disabled:t,children:e})}var rl=v(()=>{"use strict";L();Z();y()});function P({tone:e,title:t,children:o}){return n("span",{class:`badge ${e}`,title:t??void 0,children:typeof o=="string"?n(C,{title:t??void 0,children:o}):o})}function md({text:e,shareSeen:t}){let o=Array.
from(dd.segment(e),({segment:i})=>i),r=o.slice(-Math.min(pd,Math.ceil(o.length*t/2))).join("");return n("span",{class:"ends","aria-hidden":!0,"data-start":e,"data-end":r})}function C({children:e,title:t=e,
...o}){let r=se(null),[i,s]=b(1),a=i<1;return me(()=>{let l=r.current,u=new ResizeObserver(()=>s(l.clientWidth/l.scrollWidth||1));return u.observe(l),()=>u.disconnect()},[e]),n("span",{ref:r,class:`cl\
ipped ${a?"cut":""} ${o.class??""}`,title:t,children:[e,a&&n(md,{text:e,shareSeen:i})]})}function $({title:e,children:t}){return n("div",{class:"empty",children:[n("strong",{children:e}),t]})}function ee({
children:e,id:t,isRevealed:o}){return e?n("p",{class:"complaint",role:"alert",id:t,ref:o?fd:void 0,children:e}):null}function le({isOn:e,set:t,shortcut:o,children:r,...i}){return n("button",{type:"but\
ton",class:i.class,"aria-pressed":e,"aria-keyshortcuts":o,title:o&&`[${o}]`,onClick:()=>t(!e),children:r})}function uo({href:e,isCurrent:t,shortcut:o,children:r}){return n("a",{class:"tab",href:e,"ari\
a-current":t?"page":void 0,"aria-keyshortcuts":o,children:r})}var pd,dd,fd,B=v(()=>{"use strict";L();y();pd=18,dd=new Intl.Segmenter;fd=e=>{requestAnimationFrame(()=>e?.scrollIntoView({block:"nearest"}))}});function Jt({title:e,onClose:t,children:o}){let[r,i]=[se(null),qo()];return me(()=>{let s=r.current;return s.showModal(),()=>s.close()},[]),n("dialog",{ref:r,"aria-labelledby":i,onClose:t,children:[n(
"h2",{id:i,children:e}),o]})}function M({dialog:e,children:t,label:o,shortcut:r,...i}){let[s,a]=b(!1);return D.value?n(k,{children:[n("button",{type:"button",class:i.class,"aria-label":o,"aria-keyshor\
tcuts":r,title:r&&`[${r}]`,onClick:()=>a(!0),children:t}),s&&e(()=>a(!1))]}):null}var ve=v(()=>{"use strict";L();H();y()});function ar(){return document.activeElement?.matches(il)||sr?.isConnected===!1}function sl(){return[...document.querySelectorAll("[aria-keyshortcuts]")]}function hd(e){let t=e.target;if(["Enter","Esca\
pe","Tab"].includes(e.key)&&(sr=null),e.ctrlKey||e.metaKey||e.altKey||de.value||ar()||document.querySelector("dialog[open]")||(t.matches("select, [type=range]")&&/^(\S|Home|End)$/.test(e.key)&&e.preventDefault(),
e.repeat))return;let o=sl().find(r=>r.getAttribute("aria-keyshortcuts")?.toLowerCase()===e.key.toLowerCase());o&&(e.preventDefault(),o.click())}function al(){let[e,t]=b(null);return ne(()=>{let o=new AbortController,
{signal:r}=o;addEventListener("keydown",hd,{signal:r}),addEventListener("input",({target:i})=>sr=i.closest(il),{signal:r});for(let i of["pointerdown","hashchange"])addEventListener(i,()=>sr=null,{signal:r});
return()=>o.abort()},[]),n(k,{children:[n("button",{type:"button",class:"quiet","aria-keyshortcuts":"?",onClick:()=>t(sl()),children:"Keys"}),e&&n(Jt,{title:"Keys in this view",onClose:()=>t(null),children:[
n("dl",{class:"keys",children:e.map(o=>n("div",{children:[n("dt",{children:n("kbd",{children:o.getAttribute("aria-keyshortcuts")})}),n("dd",{children:o.getAttribute("aria-label")??o.textContent})]}))}),
n("footer",{children:[n("span",{class:"dim grow",children:"Right-click a button to copy its request as curl."}),n("button",{type:"button",onClick:()=>t(null),children:"Close"})]})]})]})}var il,sr,$i=v(
()=>{"use strict";L();Z();ve();y();il="textarea, input:not([type=range], [type=checkbox])",sr=null});function Me(e){return typeof e=="object"&&e!==null&&!Array.isArray(e)}var Tn=v(()=>{"use strict"});function ll(e,t){let{properties:o}=e;if(!o?.bus)return e;let r=o.channel?t.channel:Ft.value[1],i=Y.value?.find(({name:a})=>a===r);if(!i)return e;let s=new Set([...Mt(i),t.bus??[]].flat());return{...e,
properties:{...o,bus:{...o.bus,enum:[...s],verbatim:!0}}}}var cl=v(()=>{"use strict";Z();Q();It()});async function An(){ul.abort();let{signal:e}=ul=new AbortController;Di=1/0;try{let t=await Sn(h("get","/v1/media",{query:{limit:500}}),e,o=>{Fe.value.isWhole||(Fe.value={files:o,isWhole:!1})});Fe.value=
{files:t,isWhole:!0}}catch(t){if(e.aborted)return;Fe.value={...Fe.value,error:V.from(t).message}}Di=performance.now()+Math.max(gd,Fe.value.files.length*yd)}function Pn(){ne(()=>{let e=()=>{!document.hidden&&
performance.now()>=Di&&An()};e();let t=setInterval(e,500);return()=>clearInterval(t)},[])}var gd,yd,Fe,lr,ul,Di,sn=v(()=>{"use strict";Ie();L();I();pe();gd=3e3,yd=6,Fe=U({files:[],isWhole:!1}),lr=pt(()=>new Map(
Fe.value.files.map(e=>[e.path,e]))),ul=new AbortController,Di=0});function ct(e){return e.normalize("NFKD").replace(/[\u0300-\u036f]/g,"").toLowerCase().toUpperCase()}function Rn(e){return ct(e).split(/\s+/).filter(Boolean)}var po=v(()=>{"use strict"});function cr(e,t=""){if(!e.trim())return;let o=e.trim().replace("\u2212","-");return t&&o.toLowerCase().endsWith(t.toLowerCase())&&(o=o.slice(0,-t.length).trim()),/^-?[1-9]\d{0,2}((,\d{3}){2,}|(\s\d{3})+)$/.
test(o)&&(o=o.replace(/[,\s]/g,"")),/^[-+]?[1-9]\d{0,2},\d{3}$/.test(o)||(o=o.replace(",",".")),o&&Number.isFinite(Number(o))?Number(o):e}function pl(e){let t=/^([-−])?(?:(\d+):(?=[0-5]\d:))?(\d+):([0-5]\d(?:[.,]\d+)?)$/.
exec(e.trim());if(!t)return cr(e,"s");let[,o,r=0,i,s=""]=t;return(o?-1:1)*(Number(r)*3600+Number(i)*60+Number(s.replace(",",".")))}function dl(e){let[,t="",o=""]=/^(.*?)([kmg]?)(?:bit\/s|bit|b\/s|bps)?$/i.
exec(e.trim())??[],r=cr(t);return typeof r!="number"?e.trim()?e:void 0:Math.round(r*1e3**["","k","m","g"].indexOf(o.toLowerCase()))}function ml(e){let[,t,o,r=0,i]=/^(\d\d?)(?::(\d\d)(?::(\d\d))?)?\s*(?:([ap])m)?$/i.
exec(e.trim())??[];return(i?Number(t)<=12:o)?[i?Number(t)%12+(i.toLowerCase()==="p"?12:0):t,o??0,r].map(a=>vd(Number(a))).join(":"):e.trim()||void 0}function fl(e){return Mi(e.replace(/(?<=\d),(?=\d)/,
"."))}function hl(e){return e.trim().replace(/^(?=([\da-f]{2}){3,4}$)/i,"#")||void 0}function Mi(e){try{return JSON.parse(e)}catch{return e.trim()||void 0}}var vd,gl=v(()=>{"use strict";vd=e=>String(e).
padStart(2,"0")});function xe(e,t){let o={};for(let r of new Set([...Object.keys(e),...Object.keys(t)])){let[i,s]=[e[r]??null,t[r]??null];JSON.stringify(i)!==JSON.stringify(s)&&(o[r]=Me(i)&&Me(s)&&i.type===s.type?xe(i,
s):s)}return o}function Oe(e){return typeof e=="number"?String(Number(e.toPrecision(12))):typeof e=="string"?e:e==null?"":JSON.stringify(e)}function Ln(e,t){return e?`${e}.${t}`:t}function gt(e,t){return t===
""||e===t||e.startsWith(`${t}.`)||e.startsWith(`${t}[`)}var Ve=v(()=>{"use strict";Tn()});function Fi({id:e,isInvalid:t}){return t?{id:e,"aria-invalid":!0,"aria-describedby":`${e}-fault`}:{id:e}}function Tt(e){let{id:t,schema:o,value:r,onChange:i,parse:s,suggest:a,lines:l}=e,[u,p]=b(null),
c=Zn(Ni),m=()=>{c&&u!==null&&i(s(u)),p(null)},f=u??Oe(r),d={...Fi(e),value:f,placeholder:Oe(o.default),autocomplete:"off",spellcheck:!1,onBlur:({currentTarget:g})=>queueMicrotask(()=>g.isConnected&&g.
matches(":enabled")&&g!==document.activeElement&&m()),onInput:({currentTarget:g})=>{p(g.value),c||i(s(g.value))},onKeyDown:({key:g})=>{g==="Escape"&&p(null),g==="Enter"&&!l&&m()}};return l?n("textarea",
{...d,rows:l}):e.type?n("input",{...d,type:e.type,step:1}):o.format==="password"?n("input",{...d,type:"password"}):a?n(k,{children:[n("input",{...d,type:"text",list:`${t}-list`}),n("datalist",{id:`${t}\
-list`,children:a(f).map(g=>n("option",{value:g,label:g.normalize()}))})]}):n("input",{...d,type:"text"})}function Sd(e){Pn();let{files:t}=Fe.value;return n(Tt,{...e,parse:i=>lr.value.has(i)?i:e.parse(
i),suggest:i=>t.filter(({path:s})=>ct(s).includes(ct(i))).slice(0,_d).map(({path:s})=>s)})}function wd(e){let t=Oe(e.value??e.schema.default);return n(k,{children:[n("input",{type:"color","aria-label":"\
Pick",value:/^#[0-9a-f]{6}/i.exec(t)?.[0]??"#000000",onChange:({currentTarget:o})=>e.onChange(o.value+t.slice(7))}),n(Tt,{...e})]})}function ur(e){let{schema:t,value:o,options:r,onChange:i}=e,s=r.indexOf(
o??t.default),a=l=>l===!0?"Yes":l===!1?"No":t.verbatim?Oe(l):N(Oe(l));return n("select",{...Fi(e),value:s,onChange:({currentTarget:l})=>i(r[Number(l.value)]),children:[(t.nullable||s<0)&&n("option",{value:-1,
children:t.discriminator?t.nullable?"None":"Choose\u2026":"Default"}),r.map((l,u)=>n("option",{value:u,children:a(l)}))]})}function Cd(e){let t=Oe(e.value);return n(Tt,{...e,type:"datetime-local",value:t&&
`${Ce(t)}T${we(t)}`,parse:o=>Date.parse(o)?new Date(o).toISOString():void 0})}function kd(e){let t=Me(e.value)?nr(e.value):e.value;return n(Tt,{...e,value:t,parse:fl,suggest:()=>bd})}function Ed(e){let{
unit:t}=wn(e.name);return n(Tt,{...e,parse:t==="s"?pl:t==="bit/s"?dl:r=>cr(r,t)})}function yl(e){let{name:t,schema:o,value:r,onChange:i}=e,s=Zn(mo);if(Array.isArray(o.enum))return n(ur,{...e,options:o.
enum});if(o.type==="boolean"&&o.nullable)return n(ur,{...e,options:[!0,!1]});if(o.type==="boolean"){let p=(r??o.default)===!0;return n("input",{...Fi(e),type:"checkbox",checked:p,onChange:()=>i(!p)})}
if(o.type==="number"||o.type==="integer")return n(Ed,{...e});if(t==="format"&&o.oneOf)return n(kd,{...e});if(o.type!=="string")return n(Tt,{...e,parse:Mi,lines:t==="data"?4:void 0});if(o.format==="dat\
e-time")return n(Cd,{...e});if(/^(start_|last_)?time$/.test(t)&&!s)return n(Tt,{...e,parse:ml});let a=p=>p||o.default!==void 0?p:void 0,l=p=>a(p.trim()),u=Oe(o.gddType);return u.includes("color")||Oe(
o.pattern).startsWith("^#")?n(wd,{...e,parse:hl}):/(^|_)path$/.test(t)||u.startsWith("file-path")?n(Sd,{...e,parse:l}):t==="text"||u==="multi-line"?n(Tt,{...e,parse:a,lines:3}):n(Tt,{...e,parse:s?a:l})}
var bd,_d,Ni,mo,pr=v(()=>{"use strict";Yt();L();sn();Tn();po();X();gl();Ve();y();bd=["1080p50","1080p25","1080p59.94","1080p29.97","1080i50","1080i59.94","720p50","720p25","2160p50","576i50"],_d=30,Ni=
gi(!1),mo=gi(!1)});function Od(e){return e.discriminator?{type:Object.keys(e.discriminator.mapping)[0]}:e.default??e.enum?.[0]??(e.properties?{}:e.type==="string"?"":0)}function Bi({name:e,schema:t}){return Oe(t.title)||
N(wn(e).stem)}function Td(e,t){return e.replace(/`.*?`|".*?"|(?<= )\w+_\w+(?![^\s,;])/g,o=>t.includes(o)?N(wn(o).stem):o)}function Ji({of:e,id:t}){let o=({detail:s})=>t?s.replace(/^[\w.[\]]+: (.)/,(a,l)=>l.
toUpperCase()):s,[r,i]=[e.filter(({isHint:s})=>!s),e.find(({isHint:s})=>s)];return n(k,{children:[n(ee,{id:t,isRevealed:t!==void 0,children:r.map(o).join(" ")}),i&&n("p",{class:"hint caution",role:"st\
atus",children:i.detail})]})}function Xi({children:e,...t}){let[o,{unit:r}]=[qo(),wn(t.name)];return n("div",{class:"field",title:Oe(t.schema.description).replaceAll("`",""),children:[n("label",{for:o,
children:Bi(t)}),n("div",{class:"control",children:[e(o),r&&n("span",{class:"unit",children:r})]}),n(Ji,{of:t.faults,id:`${o}-fault`})]})}function yt({label:e,faults:t,open:o=!1,children:r}){let[i,s]=b(
o);return ne(()=>{t.length>0&&s(!0)},[t.length]),n("details",{class:"fold",open:i,onToggle:({currentTarget:a})=>s(a.open),children:[n("summary",{children:e}),i&&n("div",{role:"group","aria-label":e,children:r})]})}
function Ad(e){let{mapping:t}=e.schema.discriminator,o=Me(e.value)?Oe(e.value.type):void 0,r=o&&t[o],i=_e({$ref:r},a=>a!=="type"&&a!=="items"),s=a=>e.onChange(a?{type:a}:void 0);return n(k,{children:[
n(Xi,{...e,faults:r?[]:e.faults,children:a=>n(ur,{...e,id:a,value:o,options:Object.keys(t),onChange:s})}),r&&n("div",{class:"nested",children:n(it,{...e,schema:i,value:e.value})},o)]})}function Pd(e){
let{value:t,onChange:o,faults:r}=e;return n(k,{children:[n(Xi,{...e,faults:Me(t)?[]:r,children:i=>n("input",{id:i,type:"checkbox",checked:Me(t),onChange:()=>o(t?void 0:{})})}),Me(t)&&n("div",{class:"n\
ested",children:n(it,{...e,value:t})})]})}function Rd(e){let{path:t,faults:o,onChange:r}=e,[i,s]=[oe(e.schema.items),Array.isArray(e.value)?e.value:[]],a=o.filter(l=>!s.some((u,p)=>gt(l.field,`${t}[${p}\
]`)));return n(yt,{label:Bi(e),faults:o,open:s.length>0&&s.length<vl,children:[s.map((l,u)=>n("div",{class:"entry",children:[n("div",{class:"grow",children:n(Ii,{name:String(u+1),schema:i,value:l,onChange:p=>r(
s.with(u,p??null)),path:`${t}[${u}]`,faults:o.filter(p=>gt(p.field,`${t}[${u}]`))})}),n("button",{type:"button",class:"quiet","aria-label":`Remove ${u+1}`,onClick:()=>r(s.length>1||!e.schema.nullable?
s.toSpliced(u,1):void 0),children:"\xD7"})]})),n("button",{type:"button",onClick:()=>r([...s,Od(i)]),children:"Add"}),n(Ji,{of:a})]})}function Ii(e){let{name:t,schema:o,value:r,faults:i}=e;return o.discriminator?.
mapping?n(Ad,{...e}):o.properties&&o.nullable?n(Pd,{...e}):o.type==="array"&&Me(o.items)&&t!=="audio_matrix"?n(Rd,{...e}):o.properties?n(yt,{label:Bi(e),faults:i,open:t==="rect"||/^\d+$/.test(t),children:n(
it,{...e,value:Me(r)?r:{}})}):n(Xi,{...e,children:s=>n(yl,{...e,id:s,isInvalid:i.some(({isHint:a})=>!a)})})}function it({schema:e,value:t,onChange:o,path:r,faults:i,unfolded:s}){let{properties:a={},required:l}=Zn(
mo)?oe(e):ll(oe(e),t),u=i.map(d=>({...d,detail:Td(d.detail,Object.keys(a))})),p=Object.entries(a).map(([d,g])=>{let S=Ln(r,d);return{name:d,schema:oe(Me(g)?g:{}),value:t[d],onChange:_=>o({...t,[d]:_}),
path:S,faults:u.filter(({field:_})=>gt(_,S))}}),c=({name:d})=>s||p.length<=vl||xd.has(d)||!!l?.includes(d),m=p.filter(d=>!c(d)),f=u.filter(d=>!p.some(g=>g.faults.includes(d)));return n(k,{children:[p.
filter(c).map(d=>n(Ii,{...d},d.name)),m.length>0&&n(yt,{label:"More",faults:m.flatMap(({faults:d})=>d),children:m.map(d=>n(Ii,{...d},d.name))}),n(Ji,{of:f})]})}var xd,vl,Xt=v(()=>{"use strict";L();be();
Tn();B();X();cl();pr();Ve();y();xd=new Set("name format title start source duration_s path url fallback loop in_s out_s text value size_px color video audio codec bitrate mode time_zone date start_tim\
e tracks watch resume whole_items layer bus delay_s low_latency upload_url".split(" ")),vl=6});function Ld(e){let t=o=>Array.isArray(e[o])?e[o].length:0;if(e.type==="difference"&&Ut(e.plate_path)===Ut(e.plate_layer))return[["plate_path","plate_layer"],bl];if(e.type==="html"&&Ut(e.path)===Ut(e.url))
return[["path","url"],bl];if(e.type==="file"&&Ut(e.path)&&Ut(e.url))return[["path"],"This is needed, or a URL."];if(e.type==="gradient"){if(t("colors")<2)return[["colors"],"Two colors are needed."];if(e.
stops&&t("stops")!==t("colors"))return[["colors","stops"],"Each color needs a stop."]}}function an(e,t,o){let{discriminator:r,items:i,properties:s={},required:a=[]}=oe(e);if(Array.isArray(t)&&i)return t.
flatMap((p,c)=>Ut(p)&&!oe(i).nullable?Ui(`${o}[${c}]`):an(i,p,`${o}[${c}]`));if(!Me(t))return[];if(r)return an({$ref:r.mapping[Oe(t.type)]},t,o);let[l=[],u]=Ld(t)??[];return Object.entries(s).flatMap(
([p,c])=>{let m=Ln(o,p),f=a.includes(p)&&Ut(t[p])?[Ui(m)]:an(c,t[p],m);return f.length===0&&l.includes(p)?Ui(m,u):f})}function _l(e,t,o){let r=an(t,o,"");return e.flatMap(i=>{let s=r.filter(({field:a})=>gt(
a,i.field));return s.length>0?s:i})}var bl,Ut,Ui,Hi=v(()=>{"use strict";be();Tn();Ve();bl="One of these two is needed, and not both.",Ut=e=>e==null||e==="";Ui=(e,t="This is needed.")=>({field:e,detail:t})});function J(e){let[t]=b(e.initial),[o,r]=b(t),[i,s]=b([]),[a,l]=b(!1);async function u(){let p=e.check?.(o)??[];if(s(p),p.length>0)return;l(!0);let c=await fe(e.call(o,t),e.onReply);if(l(!1),c){let m=c.
status===422?_l(c.faults,e.schema,o):c.faults;return s(m.map(f=>({detail:e.reword?.(f.detail)??f.detail,field:e.fieldOf?.(f,c.status)??f.field})))}e.onClose(),e.onDone?.(o)}return n(Jt,{title:e.title,
onClose:e.onClose,children:n("form",{onSubmit:p=>{p.preventDefault(),u()},children:[n("div",{class:"body",children:[e.hint&&n("p",{class:"dim",children:e.hint}),n(it,{schema:e.schema,value:o,onChange:p=>r(
e.adjust?.(p,o)??p),path:"",faults:i,unfolded:e.unfolded}),n(ee,{children:de.value&&"No connection to the server."})]}),n(qi,{...e,call:()=>e.call(o,t),disabled:a})]})})}function qi({submit:e,call:t,disabled:o,
onClose:r}){return n("footer",{children:[n(On,{call:t}),n("span",{class:"grow"}),n("button",{type:"button",onClick:r,children:"Cancel"}),n("button",{type:"submit",class:"primary",disabled:o||de.value!==
null,children:e})]})}function st({name:e}){return/^[\w-]{1,64}$/.test(e??"")?[]:[{field:"name",detail:"A name is 1 to 64 letters, digits, - and _."}]}function $n({layer:e}){return Number.isInteger(e)&&
Number(e)>=0?[]:[{field:"layer",detail:"A layer is a whole number from 0."}]}var Se=v(()=>{"use strict";L();Z();Bt();ve();re();B();Xt();Hi();y()});var wl,Sl=v(()=>{wl=`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Lower third</title>
<script name="graphics-data-definition" type="application/json+gdd">
{
  "title": "Lower third",
  "description": "A name and a role. A CasparCG template.",
  "type": "object",
  "properties": {
    "name": { "type": "string", "title": "Name", "default": "Ada Lovelace", "maxLength": 60 },
    "role": { "type": "string", "title": "Role", "default": "Mathematician", "maxLength": 90 },
    "accent": { "type": "string", "title": "Accent", "default": "#ff9628", "gddType": "color-rrggbb", "pattern": "^#[0-9a-fA-F]{6}$" }
  }
}
<\/script>
<style>
  html { font: 1vh Inter, "DejaVu Sans", sans-serif; --ease: cubic-bezier(.2, .8, .2, 1); }
  body { margin: 0; overflow: hidden; }
  main { position: absolute; left: 5vw; bottom: 9vh; max-width: 90vw; display: grid; justify-items: start; grid-template-columns: 1.1rem auto; }
  #bar { grid-row: span 2; width: 100%; background: var(--accent, #ff9628); scale: 1 0; transition: scale .25s .35s var(--ease); }
  p { margin: 0; white-space: nowrap; clip-path: inset(0 100% 0 0); transition: clip-path .4s cubic-bezier(.6, 0, .8, .4); }
  p:empty { display: none; }
  #name { padding: 1.3rem 3.4rem 1.3rem 2.6rem; font-size: 4.6rem; font-weight: 700; color: #fff; background: linear-gradient(90deg, #0c1024f5, #182044f0); }
  #role { padding: .9rem 2.6rem; font-size: 2.6rem; color: #0c1024; background: #f4f6fbf5; }
  .on #bar { scale: 1 1; transition-delay: 0s; }
  .on p { clip-path: inset(0); transition: clip-path .6s .12s var(--ease); }
  .on #role { transition-delay: .26s; }
</style>
<main><div id="bar"></div><p id="name"></p><p id="role"></p></main>
<script>
  function update(text) {
    const data = JSON.parse(text);
    for (const id of ["name", "role"]) if (id in data) document.getElementById(id).textContent = data[id];
    if (data.accent) document.body.style.setProperty("--accent", data.accent);
  }
  function play() { document.body.classList.add("on"); }
  function stop() { document.body.classList.remove("on"); }
<\/script>
</html>
`});function ho(e,t,o){let r={source:Ct(o),transition:fo.value};return h("put",`${A}/next`,{channel:e.name,layer:t},r)}function dr(e,t,o){let[r,i,s]=[e.layers[t],{channel:e.name,layer:t},Ct(o)];return r&&
je(e,r)?h("post",`${ue}/events`,i,{source:s}):r?.source?.type==="playlist"&&!Cn(r)?h("post",`${A}/items`,i,s):ho(e,t,o)}function mr(e,t){let o=e.layers[t]?.next;return o?{...o,status:void 0}:void 0}function Dn(e,t){
let[o,r,i]=[{channel:e.name,layer:t},mr(e,t),{source:null}];if(!r?.auto)return h("patch",A,o,i);let s=[{method:"PUT",path:`layers/${t}/next`,body:{...r,auto:!1}},{method:"PATCH",path:`layers/${t}`,body:i}];
return h("post",`${F}/batches`,o,{requests:s})}function fr({channel:e,layer:t,onClose:o,onDone:r}){let{properties:i}=_e(q("Cue"),s=>["source","transition","auto"].includes(s));return n(J,{title:"Cue a\
 source",hint:"It waits in preview until you take it. With Auto it takes itself: when the layer's clip ends, or at once if none plays.",schema:{properties:{layer:{type:"integer"},...i}},initial:{layer:t,
...mr(e,t)??{source:{type:"file",path:""},transition:fo.value}},submit:"Cue",check:$n,call:({layer:s,...a})=>h("put",`${A}/next`,{channel:e.name,layer:s},a),onClose:o,onDone:({layer:s})=>r?.(s)})}var fo,
ln=v(()=>{"use strict";Ie();I();bn();be();Se();Q();y();fo=U({type:"cut"})});function ji(e,t){let o=Dd(`${e}/${t}`);return[o.value,r=>o.value={...o.peek(),...r(o.peek())}]}var Wi,Dd,Gi=v(()=>{"use strict";Z();Wi=nt(null),Dd=nt({edits:{},shown:{},payloads:{}})});function Md(e,{path:t}){let o=a=>a?.type==="html"&&(a.path===t||[`${t}?`,`${t}#`].some(l=>a.path?.startsWith(l))),[r,i]=[ir(e),e.next?.source];if(!o(r))return o(i)?{layer:e.number,page:i,state:"cued"}:
void 0;let s=e.status.state==="failed"?"failed":r.playing===!1?"stopped":"on_air";return{layer:e.number,page:r,state:s}}function hr(e,t){return Object.values(e.layers).flatMap(r=>Md(r,t)??[]).sort((r,i)=>+(i.
state==="on_air")-+(r.state==="on_air"))}function Cl(e,t){let o=e.find(({layer:a})=>a===t?.layer),r=({layer:a,state:l})=>!t?.known.some(u=>u.layer===a&&(u.state==="on_air"||l!=="on_air")),i=e.find(a=>a!==
o&&r(a));return(!o||o.state!=="on_air"&&i?.state==="on_air")&&i?i.layer:t?.layer}var Ki=v(()=>{"use strict";Q()});function kl(e){return Object.fromEntries(Object.entries(e?.properties??{}).map(([t,o])=>[t,o?.default]))}function Fd({state:e,page:t},{kind:o,steps:r}){return e!=="on_air"||o!=="ograf"||r===0||r===1?N(
e):`On air, step ${(t.step??0)+1}${r&&r>1?` of ${r}`:""}`}function Id(e,t,{path:o},r,i){let s=(u,p)=>({method:"POST",path:`layers/${t.layer}/${u}`,body:p});if(r){let u=r.state==="cued"?[s("next/graphi\
c/update",{data:i}),s("next/graphic/play"),s("take")]:[s("graphic/update",{data:i}),s("graphic/play")];return h("post",`${F}/batches`,t,{requests:u})}let a={type:"html",path:o,data:i};return e.layers[t.
layer]?.status.state==="empty"&&!e.layers[t.layer]?.source?h("patch",A,t,{source:a}):h("put",A,t,{source:a})}function Bd({at:e,template:t,action:o,disabled:r}){let[i,s]=[o.schema??{},o.name||o.id],[a,
l]=ji(e.channel,t.path),[u,p]=co(s),c={...kl(i),...a.payloads[o.id]};return n("div",{class:"custom",children:[n(it,{schema:i,value:c,onChange:f=>l(({payloads:d})=>({payloads:{...d,[o.id]:f}})),path:"a\
rgs[0]",faults:u,unfolded:!0}),n(x,{call:h("post",`${A}/graphic/invoke`,e,{name:o.id,args:[c]}),disabled:r,onReply:f=>p(f?.faults??[]),children:s})]})}function El({channel:e,template:t}){let[{edits:o,
shown:r,aim:i},s]=ji(e.name,t.path),[a,l]=co(gr(t)),[u,p]=b(null),c=hr(e,t),m=Cl(c,i)??We(e),[f,d]=[{channel:e.name,layer:m},e.layers[m]],g=u===null?c.find(G=>G.layer===m):void 0,[S,_]=[g?.state==="cu\
ed",g!==void 0&&g.state!=="cued"],E=G=>s(()=>({aim:{layer:G,known:c}})),w=Me(t.schema?.properties),T=w?t.schema:{properties:{data:{description:"JSON, or a template's XML."}}},R=g&&(w?Me(g.page.data)?g.
page.data:{}:{data:g.page.data}),te={...kl(T),...R??r,...o},ke=w?te:te.data??{};me(()=>{R&&(s(()=>({shown:R})),m!==i?.layer&&E(m))},[JSON.stringify(R),m]);let Xe=d?.source?.type==="html"&&!je(e,d),Te=!_&&
u===null&&d&&d.status.state!=="empty",Ze=c.filter(G=>G!==g&&G.state==="on_air").map(({layer:G})=>G),Ae=G=>l(G?.faults.map(ut=>({...ut,field:ut.field.replace(/^.*?\bdata\b\.?/,"")}))??[]),Ue=G=>{Ae(G),
G||s(ut=>({shown:te,edits:ut.edits===o?{}:ut.edits}))};function O(G){let ut=Object.entries(G).filter(([gn,ii])=>ii!==te[gn]).map(([gn,ii])=>[gn,ii??Nd(T.properties?.[gn])]);s(({edits:gn})=>({edits:{...gn,
...Object.fromEntries(ut)}}))}function j(G){let ut=/^\s*\d{1,9}\s*$/.test(G);p(ut?null:G),ut&&E(Number(G))}return n("section",{class:"panel","aria-label":"Template",children:[n("header",{children:[n("\
h2",{class:"grow",children:n(C,{children:gr(t)})}),g&&n(P,{tone:Vi[g.state],children:Fd(g,t)}),n("label",{class:"line dim",children:["Layer",n("input",{class:"short",type:"text",inputMode:"numeric",value:u??
m,onInput:({currentTarget:G})=>j(G.value)})]})]}),n("div",{class:"line padded wraps",children:[n(x,{class:"take",call:Id(e,f,t,g,ke),confirm:Te,disabled:u!==null,shortcut:"T",onReply:Ue,children:"Play"}),
n(x,{call:h("post",S?`${A}/next/graphic/update`:`${A}/graphic/update`,f,{data:ke}),disabled:!g,shortcut:"U",onReply:Ue,children:"Update"}),n(x,{call:h("post",`${A}/graphic/next`,f),disabled:!_,shortcut:"\
N",onReply:Ae,children:"Next"}),n(x,{call:h("post",`${A}/graphic/stop`,f),disabled:!_,shortcut:"X",onReply:Ae,children:"Stop"}),n("span",{class:"grow"}),n(x,{class:"danger",call:Xe?Dn(e,m):h("post",`${A}\
/graphic/remove`,f),confirm:!0,disabled:!_,onReply:Ae,children:"Off air"})]}),n("div",{class:"scrolls padded roomy",children:[t.description&&n("p",{class:"dim",children:t.description}),Te&&n("p",{class:"\
caution",children:["Play would replace ",Ge(e,d),", which is on this layer, and reset its placing."]}),Ze.length>0&&n("p",{class:"caution",children:["It is on air on layer ",Ze.join(" and "),"."]}),n(
ee,{children:u===null?null:"A layer is a whole number from 0."}),n(ee,{children:t.error??(_?d?.status.error??d?.status.page?.console_errors.at(-1):null)}),n(mo,{value:!0,children:[n(it,{schema:T,value:te,
onChange:O,path:"",faults:a,unfolded:!0}),t.actions.map(G=>n(Bd,{at:f,template:t,action:G,disabled:!_},G.id))]})]})]})}var Vi,gr,Nd,xl=v(()=>{"use strict";L();I();Tn();Xt();pr();Q();he();re();B();X();
ln();Gi();Ki();y();Vi={on_air:"air",cued:"cued",stopped:"plain",failed:"fault"},gr=e=>e.name||He(e.path);Nd=e=>e?.type==="string"?"":e?.default});function Ud(e,t,o){let r=e.createBuffer(2,o,cn),i=new DataView(t.buffer);for(let s of[0,1]){let a=r.getChannelData(s);for(let l=0;l<o;l++)a[l]=i.getInt16(l*zi+s*2,!0)/32768}return r}async function Hd(e,t,o){
let r=(await tt(e,{signal:o})).body.getReader(),[i,s,a]=[new Uint8Array,Jd,0];for(let l=await r.read();!l.done;l=await r.read()){let u=l.value.subarray(s);s=Math.max(0,s-l.value.length);let p=new Uint8Array(
i.length+u.length);p.set(i),p.set(u,i.length);let c=Math.floor(p.length/zi);i=p.slice(c*zi);let m=Math.round(t.currentTime*cn);if(a<=m&&(a=m+Tl*cn),c===0||a>m+Xd*cn)continue;let f=new AudioBufferSourceNode(
t,{buffer:Ud(t,p,c)});f.connect(t.destination),f.start(a/cn),Al=(a-m)/cn+(t.outputLatency||0),a+=c}}async function Rl(e,t,{onError:o,onDisplaced:r}){Ol.postMessage(null),Ol.addEventListener("message",
r,{signal:t});let i=new AudioContext({sampleRate:cn});for(t.onabort=()=>{i.close()};!t.aborted;await Et(1e3))await Hd(e,i,t).catch(o)}var cn,Jd,zi,Tl,Xd,Ol,Al,Pl,Yi=v(()=>{"use strict";pe();cn=48e3,Jd=
44,zi=4,Tl=.15,Xd=.45,Ol=new BroadcastChannel("lamina.listening"),Al=Tl,Pl=()=>Al*1e3});function yr(e,t){ne(()=>{if(!e)return;let o=new AbortController;return Rl(e,o.signal,{onError:r=>V.from(r).isPassing||z(V.from(r)),onDisplaced:t}),()=>o.abort()},[e?.path])}var Zi=v(()=>{"use strict";
L();pe();Yi();re()});async function es(e,t){let o=await tt({method:"GET",path:e},{signal:t,priority:"low"});return createImageBitmap(await o.blob())}async function $l(e,t){Qi>0?Qi--:await new Promise(o=>Ll.push(o));try{return await es(
e,t)}finally{let o=Ll.shift();o?o():Qi++}}var Qi,Ll,Dl=v(()=>{"use strict";pe();Qi=2,Ll=[]});function ze({path:e,label:t,rate:o,urgent:r,delayMs:i,placeholder:s,children:a}){let l=se(null),[u,p]=b(null);ne(()=>{if(!e)return;let[m,f]=[l.current,new AbortController],[d,g]=[!1,0],S=new IntersectionObserver(
w=>d=w.at(-1).isIntersecting);S.observe(m);let _=w=>{f.signal.aborted||(m.width!==w.width&&(m.width=w.width),m.height!==w.height&&(m.height=w.height),m.getContext("2d",{alpha:!1}).drawImage(w,0,0),p(e)),
w.close()},E=async()=>{if(!d||document.hidden||de.value)return 100;let w=performance.now();try{let T=await(r?es:$l)(e,f.signal);return g=Math.max(g+1,performance.now()+(i?.()??0)),setTimeout(_,g-performance.
now(),T),o?w+1e3/o-performance.now():null}catch(T){return f.signal.aborted||p(null),o||V.from(T).isPassing?500:null}};return(async()=>{for(let w=30;w!==null&&!f.signal.aborted;w=await E())await Et(w)})(),
()=>{f.abort(),S.disconnect()}},[e,o,r,i]);let c=!!e&&u===e;return n("div",{class:"picture",children:[n("canvas",{ref:l,role:"img","aria-label":t,class:c?"":"blank",width:16,height:9}),!c&&s&&n("span",
{class:"placeholder",children:s}),a]})}var Ht=v(()=>{"use strict";L();pe();Z();Dl();y()});function un({state:e,feed:t}){return!!t?.waiting_for_caller&&(e==="connecting"||e==="lost")}function go(e){return un(e)?void 0:e.error??void 0}function Nl({feed:e}){return e?.showing_fallback?"fallbac\
k":e?.using_backup?"backup":void 0}function ts({status:e}){return un(e)?n(P,{tone:"plain",children:"Waiting for a caller"}):n(P,{tone:e.error?"fault":Ml[e.state],title:e.error,children:e.state==="play\
ing"?"Fault":N(e.state)})}function Fl({channel:e,layer:t}){if(t.hide_in_breaks&&e.status.schedule?.in_break&&t.status.state==="playing")return n(P,{tone:"plain",children:"Off for the break"});let[{status:o},
r,i]=[t,Nl(t.status),ir(t)?.playing===!1];return n(k,{children:[o.state!=="playing"?n(ts,{status:o}):!r&&n(P,{tone:i?"plain":"air",children:i?"Stopped":"On air"}),r&&n(P,{tone:"warning",children:[N(r),
" on air"]})]})}function qt({output:{name:e,status:t},named:o}){let r=t.waiting_for_caller?"waiting":t.state,i=t.error??t.push?.error,s=t.waiting_for_caller?"Waiting for a caller":i??N(r),a=r==="waiti\
ng"?"plain":r==="running"&&i?"warning":qd[r],l=o?`${e}: ${s}`:s;return n(P,{tone:a,title:l,children:[o?n(C,{title:l,children:e}):N(r),o&&r!=="running"&&n(k,{children:["\xA0",r]})]})}function Gd({layer:{
number:e,status:t}}){let[o,r]=[Ml[t.state]==="fault"&&!un(t),Nl(t)];if(!o&&!r&&!un(t))return null;let i=o?` ${t.state}`:un(t)?" waiting":"";return n(P,{tone:o?"fault":r?"warning":"plain",title:go(t),children:[
"Layer ",e,i,r&&`: ${r} on air`]})}function vr({channel:e}){let{alarms:t,error:o,late_frames:r,schedule:i}=e.status;return n(k,{children:[o&&n(P,{tone:"fault",title:o,children:"Fault"}),t.map(s=>n(P,{
tone:"fault",...Wd[s],children:N(s)})),De(e).map(s=>n(Gd,{layer:s})),i&&i.mode!=="auto"&&n(P,{tone:"warning",children:N(i.mode)}),i?.in_break&&n(P,{tone:"plain",children:"In a break"}),r>0&&n(P,{tone:"\
plain",children:ae(r,"late frame")}),e.clock==="manual"&&n(P,{tone:"plain",children:"Manual clock"})]})}function pn({channel:e,layer:t}){let[o,r]=[Nt(e,t),En(t)],i=r?.type==="file"&&r.loop&&!je(e,t),s=o&&
o.left<=jd&&!i&&t.status.state==="playing";return n("span",{class:s?"figure left ending":"figure left",title:o?"Time left":void 0,children:[i&&n("small",{children:"LOOP "}),o&&`\u2212${ie(Math.ceil(o.
left))}`]})}var Ml,qd,Wd,jd,Wt=v(()=>{"use strict";Q();B();X();y();Ml={empty:"plain",playing:"air",paused:"warning",ended:"plain",connecting:"warning",lost:"fault",failed:"fault"},qd={running:"good",connecting:"\
warning",failed:"fault",standby:"plain",disabled:"plain"},Wd={missing_media:{tone:"fault",title:"A file that is due within two hours cannot be played"},stand_in:{tone:"fault",title:"Filler is on air i\
n place of an event"},schedule_ending:{tone:"warning",title:"The schedule runs out within a day"}},jd=10});function Il(e){let t=[0,.035,.05,.5,.95,.965,1];return[[...t,...e.flatMap(({x:o,width:r})=>[o,o+r])],[...t,...e.flatMap(({y:o,height:r})=>[o,o+r])]]}function Kd(e,t,o){let r=e.flatMap(s=>t.map(a=>({shift:a-
s,guide:a}))),[i]=r.filter(({shift:s})=>Math.abs(s)<o).sort((s,a)=>Math.abs(s.shift)-Math.abs(a.shift));return i??{shift:0,guide:null}}function ns(e,t,o,r,i){let s=t[0]===0&&t[1]===0,a=(S,_,E)=>{let[w,
T]=[t[S],o[S]];if(!s&&w===0)return{start:_,size:E,guide:null};let R=s?[0,.5,1]:[w>0?1:0],{shift:te,guide:ke}=Kd(R.map(Xe=>_+E*Xe+T),r[S],i[S]);return s?{start:_+T+te,size:E,guide:ke}:{start:_,size:E+w*
(T+te),guide:ke}},[l,u]=[a(0,e.x,e.width),a(1,e.y,e.height)];if(t[0]!==0&&t[1]!==0&&e.width>0&&e.height>0){let[S,_,E]=l.guide===null&&u.guide!==null?[u,e.height,l]:[l,e.width,u],w=Math.max(S.size/_,.02/
Math.min(e.width,e.height));[l.size,u.size,E.guide]=[e.width*w,e.height*w,null]}let p=(S,_)=>S===0?_:Math.max(_,.02),[c,m]=[p(t[0],l.size),p(t[1],u.size)],f=t[0]<0?e.x+e.width-c:l.start,d=t[1]<0?e.y+e.
height-m:u.start,g=S=>Math.round(S*1e5)/1e5;return{rect:{x:g(f),y:g(d),width:g(c),height:g(m)},snapped:[l.guide,u.guide]}}var Bl=v(()=>{"use strict"});function _r(e){let t=za(e)/1.7777777777777777;return{width:vt(Math.min(1,t)),height:vt(Math.min(1,1/t))}}function Sr(){return n(k,{children:[n("div",{class:"safe",style:{inset:vt(.035)}}),n("div",{class:"\
safe",style:{inset:vt(.05)}})]})}function em({layers:e,placing:t,layer:o,selected:r,select:i}){let[s,a]=xn(br(o),E=>t(o.number,E)),[[l,u],p]=b([null,null]),c=se(null);function m(E){if(E.button!==0)return;
i(o.number),E.currentTarget.setPointerCapture(E.pointerId);let w=Xl[E.target.dataset.handle??""]??[0,0];c.current={from:s,grip:w,x:E.clientX,y:E.clientY,hasMoved:!1}}function f(E){if(!c.current)return;
let[w,T]=[E.clientX-c.current.x,E.clientY-c.current.y];if(!(c.current.hasMoved||=Math.hypot(w,T)>Zd))return;let{width:R,height:te}=E.currentTarget.parentElement.getBoundingClientRect(),ke=Il(e.filter(
({number:Ze})=>Ze!==o.number).map(br)),Xe=E.altKey?0:Yd,Te=ns(c.current.from,c.current.grip,[w/R,T/te],ke,[Xe/R,Xe/te]);p(Te.snapped),a(Te.rect)}function d(){c.current=null,p([null,null])}function g(E){
E.key==="Escape"&&c.current&&(a(c.current.from),d());let[w,T]=[Qd[E.key],E.shiftKey?10*Jl:Jl];!w||ar()||E.target.closest("input, select, dialog")||(E.preventDefault(),a(ns(s,[0,0],[w[0]*T,w[1]*T],[[],
[]],[0,0]).rect))}let[S,_]=[se(null),o.number===r];return me(()=>{if(_)return addEventListener("keydown",g),()=>removeEventListener("keydown",g)}),me(()=>{_&&!ar()&&S.current.focus({preventScroll:!0})},
[_]),n(k,{children:[n("div",{ref:S,class:_?"box selected":"box",style:{left:vt(s.x),top:vt(s.y),width:vt(s.width),height:vt(s.height)},role:"button",tabIndex:0,"aria-label":`Place layer ${o.number}`,onPointerDown:m,
onPointerMove:f,onLostPointerCapture:d,onFocus:()=>i(o.number),children:[n("span",{children:o.number}),_&&Object.keys(Xl).map(E=>n("i",{"data-handle":E}))]}),l!==null&&n("div",{class:"guide",style:{left:vt(
l),insetBlock:0}}),u!==null&&n("div",{class:"guide",style:{top:vt(u),insetInline:0}})]})}function wr(e){let t=e.layers.filter(r=>r.number===e.selected||Ul(r)<1),o=r=>r.number!==e.selected?1:Ul(r)<1?2:
0;return n(k,{children:t.map(r=>n("div",{class:"sheet",style:{zIndex:o(r)},children:n(em,{...e,layer:r})},r.number))})}var Yd,Zd,Jl,Xl,Qd,vt,br,Ul,os=v(()=>{"use strict";L();Q();re();$i();Bl();y();Yd=
6,Zd=3,Jl=.001,Xl={nw:[-1,-1],n:[0,-1],ne:[1,-1],e:[1,0],se:[1,1],s:[0,1],sw:[-1,1],w:[-1,0]},Qd={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]},vt=e=>`${e*100}%`,br=e=>({x:0,y:0,width:1,
height:1,...e.rect}),Ul=e=>br(e).width*br(e).height});function tm({channel:e,layer:t}){let o=t?Nt(e,t):null,[r,i]=xn(o?.position??0,u=>h("post",`${A}/seek`,{channel:e.name,layer:t.number},{position_s:u})),[s,a]=b(null);ne(()=>a(null),[de.value]);let l=t?.
status.state==="paused";return n("div",{class:"line",children:[n("span",{class:"figure dim",children:o?ie(Math.floor(s??r)):"\u2013:\u2013\u2013"}),n("input",{class:"grow",type:"range","aria-label":"P\
osition","aria-valuetext":ie(r),min:o?.from??0,max:o?.to??1,step:"any",value:s??r,disabled:!o||je(e,t),onInput:({currentTarget:u})=>(l?i:a)(u.valueAsNumber),onChange:()=>{s!==null&&i(s),a(null)},onBlur:()=>a(
null)}),n("span",{class:"figure dim",children:o?ie(o.to):"\u2013:\u2013\u2013"})]})}function nm({channel:e,layer:t}){let o={channel:e.name,layer:t?.number??0},[r,i]=[t?.source,t?.status.state==="pause\
d"],s=r?.type==="file"||r?.type==="playlist"?!!r.loop:void 0;return n(k,{children:[n(x,{class:"steady",call:h("post",i?`${A}/resume`:`${A}/pause`,o),shortcut:"P",disabled:!r||!i&&t?.status.state!=="pl\
aying",children:i?"Resume":"Pause"}),n(x,{call:h("patch",A,o,{source:{loop:!s}}),shortcut:"L",pressed:!!s,disabled:s===void 0,children:"Loop"})]})}function Cr({channel:e,delayMs:t}){let{path:o}=h("get",
`${F}/preview.jpg`,{channel:e.name,query:{height:innerWidth*devicePixelRatio>2e3?540:360}});return n(ze,{path:o,label:"What is on air",rate:25,urgent:!0,delayMs:t,placeholder:"No picture"})}function kr({
channel:e,layer:t,title:o}){return n("section",{class:"monitor panel on-air","aria-label":"Program",children:[n("header",{children:[n("h2",{children:"Program"}),n(C,{class:"grow",children:o}),t&&n(pn,
{channel:e,layer:t})]}),n("div",{class:"stage",children:n(Cr,{channel:e})})]})}function Hl({channel:e,layer:t,select:o}){let[r,i]=b(!1);yr(r?h("get",`${F}/sound.wav`,{channel:e.name}):null,()=>i(!1));
let[s,a]=b(!1),[l,u]=b(!1);return n("section",{class:"monitor panel on-air","aria-label":"Program",children:[n("header",{children:[n("h2",{children:"Program"}),t&&n("span",{class:"dim figure",children:[
"Layer ",t.number]}),n(C,{class:"grow",children:t?Ge(e,t):""}),t&&n(pn,{channel:e,layer:t})]}),n("div",{class:"stage",children:[n(Cr,{channel:e,delayMs:r?Pl:void 0}),n("div",{class:"frame",style:_r(e),
children:[(l||s)&&n(Sr,{}),s&&!de.value&&n(wr,{layers:De(e),placing:(p,c)=>h("patch",A,{channel:e.name,layer:p},{rect:c}),selected:t?.number,select:o})]})]}),n("div",{class:"controls",children:[D.value&&
n(tm,{channel:e,layer:t},t?.number),n("div",{class:"line wraps",children:[n(nm,{channel:e,layer:t}),n("span",{class:"grow"}),D.value&&n(le,{isOn:s,set:a,shortcut:"A",children:"Arrange"}),n(le,{isOn:l,
set:u,shortcut:"S",children:"Safe"}),n(le,{isOn:r,set:i,shortcut:"H",children:"Listen"})]})]})]})}var yo=v(()=>{"use strict";L();I();Z();H();Yi();Q();he();re();Zi();B();Ht();X();Wt();os();y()});function jl({channel:e}){let t=Wi(e.name).value,o=a=>{Wi(e.name).value=a},{value:r,refusal:i}=ye(a=>Sn(h("get","/v1/templates",{}),a),[t,Ke(15e3)]),s=r?.find(a=>a.path===t)??r?.[0];return ne(()=>s&&o(
s.path),[s?.path]),r?s?n("div",{class:"graphics",children:[n("section",{class:"panel","aria-label":"Templates",children:[n("header",{children:n("h2",{children:"Templates"})}),n("ul",{class:"scrolls ch\
oices",children:r.map(a=>n("li",{children:n("button",{type:"button","aria-pressed":a===s,onClick:()=>o(a.path),children:[n("span",{class:"what",children:[n(C,{children:gr(a)}),n(C,{class:"dim small",children:a.
path})]}),hr(e,a).slice(0,om).map(({layer:l,state:u})=>n(P,{tone:Vi[u],title:`${N(u)} on layer ${l}`,children:l}))]})},a.path))})]}),D.value&&n(El,{channel:e,template:s},s.path),n("section",{class:"mo\
nitor panel on-air","aria-label":"Program",children:[n("header",{children:n("h2",{children:"Program"})}),n(Cr,{channel:e})]})]}):n($,{title:"No templates yet",children:[n("p",{children:["Put an HTML t\
emplate or an OGraf graphic among the ",n("a",{href:"#/media",children:"media"}),". Plain text and clocks need none: add a layer of text."]}),Qe.value&&n(x,{class:"primary",call:h("put","/v1/media/{pa\
th}",{path:ql},Wl,Ne),onReply:a=>a?z(a):o(ql),children:"Add a sample lower third"})]}):i?n(ee,{children:i.message}):n($,{title:"Reading the templates\u2026"})}var Wl,ql,om,Gl=v(()=>{"use strict";L();Sl();
I();pe();H();he();re();B();X();xl();Gi();Ki();yo();y();Wl=new File([wl],"lower-third.html"),ql=`templates/${Wl.name}`,om=2});function dn({value:e,apply:t,faults:o,...r}){let[i,s]=b({}),a={...e,...i};async function l(p){let c=an(r.schema,p,r.path),m=Object.keys(xe(e,p)).filter(g=>c.some(({field:S})=>gt(S,Ln(r.path,g)))),f=g=>Object.
fromEntries(m.map(S=>[S,g[S]])),d=f(p);s(d),await t({...p,...f(e)})||s(g=>g===d?i:g)}let u=an(r.schema,a,r.path).map(({field:p,detail:c})=>({field:p,detail:`Not on air yet. ${c}`,isHint:!0}));return n(
Ni,{value:!0,children:n(it,{...r,value:a,onChange:p=>{l(p)},faults:[...o,...u]})})}var Er=v(()=>{"use strict";L();Xt();pr();Hi();Ve();y()});function Mn(e,t,o){let[r,i]=co(e),[s,a]=b(null),l=s??t;async function u(p){let c=xe(l,p);if(i([]),Object.keys(c).length===0)return!0;a(p);let m=await fe(o(c));return m&&i(m.faults),a(f=>f===p?null:f),
!m}return{shown:l,change:u,faults:r}}var xr=v(()=>{"use strict";L();re();Ve()});function Kl({channel:e,layer:t}){let{shown:o,change:r,faults:i}=Mn(`Layer ${t.number}`,{...t},l=>h("patch",A,{channel:e,layer:t.number},l)),s=oe(q("Layer")).properties??{},a=Object.fromEntries(rs.map(
l=>[l,s[l]??{}]));return n("div",{class:"scrolls padded",children:[n("p",{class:"hint dim",children:"A change goes on air as you enter it."}),n(dn,{schema:{properties:a},value:o,apply:r,path:"",faults:i,
unfolded:!0})]})}var rs,is=v(()=>{"use strict";I();be();Er();xr();y();rs=["gain_db","high_pass_hz","gate","equalizer","compressor","duck","delay_ms","audio_map","audio_matrix"]});function rm({source:e}){let t=e?oe(q("Source")).discriminator?.mapping[e.type]:void 0;return _e({$ref:t},o=>!["type","items","path","folder","url"].includes(o))}function im({source:e}){return e?.type===
"file"||e?.type==="html"?e.path??e.url??void 0:e?.type}function Yl({channel:e,layer:t}){let{shown:o,change:r,faults:i}=Mn(`Layer ${t.number}`,{...t},p=>h("patch",A,{channel:e.name,layer:t.number},p)),
s=Object.keys(oe(q("Layer")).properties??{}),a={Geometry:Vl,Picture:s.filter(p=>![...Vl,...zl,"source","sends"].includes(p)),Sound:zl},l=p=>i.filter(({field:c})=>p.some(m=>gt(c,m))),u=rm(t);return n("\
div",{class:"scrolls inspector",children:[n("p",{class:"dim",children:["Layer ",t.number,". A change goes on air as you enter it."]}),n(ee,{children:i.find(p=>!l(s).includes(p))?.detail}),Object.keys(
u.properties??{}).length>0&&n(yt,{label:"Source",faults:l(["source"]),open:!0,children:n(dn,{schema:u,value:o.source??{},apply:p=>r({...o,source:p}),path:"source",faults:l(["source"])},im(t))}),Object.
entries(a).map(([p,c])=>n(yt,{label:p,faults:l(c),open:!0,children:n(dn,{schema:_e(q("Layer"),m=>c.includes(m)),value:o,apply:r,path:"",faults:l(c),unfolded:!0})},p)),n("p",{class:"dim",children:["Its\
 sends to buses are in ",n("a",{href:rt(e.name,"sound"),children:"the mixer"}),"."]})]})}var Vl,zl,Zl=v(()=>{"use strict";I();be();Er();Xt();xr();Ve();It();B();is();y();Vl=["rect","fit","rotation_deg",
"crop","flip","anchor","corner_pin","clip"],zl=["volume_db","mute","pan",...rs]});function Nn({label:e,title:t,min:o,max:r,step:i,atBottom:s=o,wording:a,set:l,...u}){let[p,c]=xn(u.value,l),[m,f]=b(null),d=()=>f(null);ne(d,[de.value]);let g=m??p;function S(_){f(E=>E===null?null:_),c(
_)}return n("div",{class:u.class,children:[D.value&&n("input",{type:"range","aria-label":e,"aria-valuetext":a(g),title:t,min:o,max:r,step:i,value:g,onInput:({currentTarget:{valueAsNumber:_}})=>S(_>o?_:
s),onDblClick:()=>S(0),onPointerDown:({button:_})=>_===0&&f(g),onPointerUp:d,onPointerCancel:d,onBlur:d}),n("span",{class:"figure dim",children:a(g)})]})}var Or=v(()=>{"use strict";L();Z();H();re();y()});function ec(e){return Math.min(1,Math.max(0,e/Ql))}function Tr({peaks:e,lying:t,label:o="Peak"}){return n("div",{class:t?"meter lying":"meter",style:{"--bars":e.length},role:"img","aria-label":`${o} ${Dt(
Math.max(...e))} dBFS`,children:e.map(r=>n("div",{children:n("i",{style:{transform:`scale${t?"X":"Y"}(${ec(r).toFixed(2)})`}})}))})}function Ar({channel:e,bars:t}){let o=Fn(e)?.master.peak_db??[];return n(
Tr,{peaks:Array.from({length:t},(r,i)=>o[i]??mn)})}function tc(e){let t=e?.peak_db??[];return[0,1].map(o=>Math.max(mn,...t.filter((r,i)=>i%2===o)))}function Pr({channel:e,layer:t,lying:o}){return n(Tr,
{peaks:tc(Fn(e)?.layers[t]),lying:o})}function nc({channel:e,layer:t}){return n(Tr,{peaks:[Math.max(...tc(Fn(e)?.pre_fader[t]))],label:"Peak before the fader"})}function oc({channel:e,bus:t}){return n(
Tr,{peaks:Fn(e)?.buses[t]?.peak_db??[mn,mn]})}function In(){return n("div",{class:"meter-scale","aria-hidden":!0,children:sm.map(e=>n("span",{style:{top:`${ec(e)*100}%`},children:Math.abs(e)}))})}function bt({
label:e,db:t=0,set:o}){return n(Nn,{class:"fader",label:e,title:"Double-click for 0 dB",min:Ql,max:12,step:.5,value:t,wording:r=>`${Dt(r)} dB`,atBottom:mn,set:o})}var Ql,sm,mn,Fn,fn=v(()=>{"use strict";
Z();X();Or();y();Ql=-60,sm=[0,-9,-18,-30,-42,-60],mn=-200;Fn=e=>de.value?null:io(e).value});function ss({channel:e}){let t=io(e).value?.loudness,o=[["M","Momentary loudness, in LUFS",t?.momentary_lufs],["S","Short-term loudness, in LUFS",t?.short_term_lufs],["I","Integrated loudness, in LUFS",
t?.integrated_lufs],["TP","Highest true peak, in dBTP",t?.true_peak_db]];return n("dl",{class:"loudness",children:o.map(([r,i,s])=>n("div",{title:i,children:[n("dt",{children:r}),n("dd",{class:r==="TP"&&
(s??-1/0)>am?"figure ending":"figure",children:Dt(s)})]}))})}function Bn({channel:e}){let t={channel:e.name};return n("section",{class:"panel master","aria-label":"Master sound",children:[n("header",{
children:n("h2",{children:"Master"})}),n("div",{class:"strip",children:[n(In,{}),n(Ar,{channel:e.name,bars:e.audio_channels??2}),n(bt,{label:"Master volume",db:e.volume_db,set:o=>h("patch",F,t,{volume_db:o})})]}),
n(ss,{channel:e.name}),n(x,{class:"quiet",call:h("post",`${F}/meters/reset`,t),label:"Reset loudness",children:"Reset"})]})}var am,vo=v(()=>{"use strict";I();Z();he();fn();X();y();am=-1});function bo(e,t){Object.assign(e,t),_t.value=[..._t.value]}function lm(e,t){return new Promise((o,r)=>{let i=new XMLHttpRequest;i.open("PUT",Be(h("put","/v1/media/{path}",{path:e.path}).path));for(let[
s,a]of Object.entries({..._n(),...t}))i.setRequestHeader(s,a);i.upload.onprogress=({loaded:s,total:a})=>bo(e,{sent:a?s/a:0}),i.onload=()=>i.status<300?o():r(V.read(i.status,i.responseText)),i.onerror=
i.onabort=()=>r(new V(0,"The connection broke before the server had all of it.")),e.canceled.signal.onabort=()=>i.abort(),i.send(e.file)})}async function cm(e){try{return await W(h("get","/v1/media/{p\
ath}",{path:e})),!0}catch(t){if(V.from(t).status===404)return!1;throw t}}async function um(e,t){if(!t&&await cm(e.path))return bo(e,{state:"exists"});e.canceled.signal.aborted||(bo(e,{state:"sending"}),
await lm(e,t?{}:Ne),e.onEnd(e.path),us(e),An())}function as(e,t){bo(e,{state:"waiting",sent:0,error:void 0}),rc=rc.then(()=>um(e,t)).catch(o=>{let{status:r,message:i}=V.from(o);bo(e,r===412?{state:"ex\
ists"}:{state:"failed",error:i})})}function ls(e,t=""){let o=[...t.split("/").filter(Boolean),e.name].join("/");return new Promise(r=>{let i={file:e,path:o,state:"waiting",sent:0,canceled:new AbortController,
onEnd:r};_t.value=[..._t.value,i],as(i,!1)})}function cs(e,t){for(let o of e)ls(o,t)}function us(e){e.canceled.abort(),e.onEnd(null),_t.value=_t.value.filter(t=>t!==e)}var _t,rc,ps=v(()=>{"use strict";
Ie();I();pe();sn();H();_t=U([]),rc=Promise.resolve();addEventListener("beforeunload",e=>{_t.value.some(({state:t})=>t==="sending")&&e.preventDefault()})});function Jn(e,t){return D.value?{draggable:!0,onDragStart:o=>o.dataTransfer?.setData(ds(e),t)}:{}}function Rr(e){let t=r=>Object.keys(e).find(i=>r.dataTransfer?.types.includes(ds(i))),o=(r,i)=>{r.currentTarget.
toggleAttribute("data-over",i),r.preventDefault(),r.stopPropagation()};return{onDragOver:r=>t(r)&&o(r,!0),onDragLeave:r=>o(r,!1),onDrop:r=>{let i=t(r);i&&(o(r,!1),i==="files"?e.files?.([...r.dataTransfer.
files]):e[i]?.(r.dataTransfer.getData(ds(i))))}}}var ds,_o=v(()=>{"use strict";H();ds=e=>e==="files"?"Files":`application/x-lamina-${e}`});async function pm(e,t,o,r){let i=s=>JSON.stringify(s.layers[t]?.next?.source);for(let s of o.map(a=>ls(a))){let a=await s,l=Y.value?.find(({name:p})=>p===e.name);if(!a||!l)continue;let u=r(l,t,a);u.path.
endsWith("/next")&&l.layers[t]?.next&&i(l)!==i(e)?at.value=`${a} is in the library. It was not cued, since layer ${t} has another cue by now.`:z(await fe(u))}}function Xn(e,t,o,r){return Rr({media:i=>{
r?.(),fe(o(e,t,i)).then(z)},files:i=>{if(!Qe.value)return void(at.value="Your token does not allow uploads.");r?.(),pm(e,t,i,o)}})}var Lr=v(()=>{"use strict";Z();H();ps();_o();re()});function mm({channel:e,number:t}){let[o,r]=b(0),i=mr(e,t),s=i?i.transition??{type:"cut"}:fo.value,a=s.type!=="cut"&&s.type!=="stinger",l=a&&s.frames||ic;async function u(p){let c=i?await fe(h("put",`${A}\
/next`,{channel:e.name,layer:t},{...i,transition:p})):null;z(c),c||(fo.value=p),r(m=>m+1)}return n(k,{children:[n("select",{"aria-label":"Transition",value:s.type,onChange:({currentTarget:{value:p}})=>{
u(p==="cut"?{type:p}:{type:p,frames:l})},children:[...new Set([...dm,s.type])].map(p=>n("option",{value:p,children:N(p)}))}),a&&n("input",{class:"short",type:"number","aria-label":"Frames",title:"Fram\
es",min:1,defaultValue:l,onKeyDown:({key:p,currentTarget:c})=>p==="Enter"&&c.blur(),onChange:({currentTarget:p})=>{u({...s,frames:p.valueAsNumber||ic})}},`${l} ${o}`)]})}function sc({channel:e,number:t}){
let[o,r]=[{channel:e.name,layer:t},e.layers[t]?.next],i=r?.status.duration_s?Ai(En(r),r.status.duration_s):null,s=r&&r.source?.type!=="file";return n("section",{class:r?"monitor panel cued":"monitor p\
anel","aria-label":"Preview",children:[n("header",{children:[n("h2",{children:"Preview"}),n("span",{class:"dim figure",children:["Layer ",t]}),n(C,{class:"grow",children:r?$e(r.source):""}),r?.auto&&n(
P,{tone:"cued",children:"Auto"}),r&&(go(r.status)||un(r.status))&&n(ts,{status:r.status}),i&&n("span",{class:"figure",children:ie((i.to-i.from)/i.speed)})]}),n("div",{...Xn(e,t,ho),children:n(ze,{path:r&&
h("get",`${A}/next/preview.jpg`,{...o,query:{height:360}}).path,label:"What is cued",rate:s?12:2,placeholder:r?"No picture":"Nothing is cued"},JSON.stringify(r?.source))}),D.value&&n("div",{class:"con\
trols",children:[n("div",{class:"line",children:[n(M,{shortcut:"C",dialog:a=>n(fr,{channel:e,layer:t,onClose:a}),children:r?"Edit cue\u2026":"Cue\u2026"}),n(x,{call:h("delete",`${A}/next`,o),disabled:!r,
children:"Drop cue"})]}),n("div",{class:"line",children:[n(mm,{channel:e,number:t}),n(x,{class:"take grow",call:h("post",`${A}/take`,o),shortcut:"T",disabled:!r,children:"Take"})]})]})]})}var dm,ic,ac=v(
()=>{"use strict";L();I();H();Q();he();ve();re();B();Ht();X();Wt();ln();Lr();y();dm=["cut","mix","dip","wipe","push","slide"],ic=25});var $r,ms=v(()=>{"use strict";Z();$r=nt(null)});function lc({channel:e,select:t},o){return Xn(e,o,dr,()=>t(o))}function fm({channel:e,layer:t}){let o=Nt(e,t);return o?n("i",{class:"played",style:{transform:`scaleX(${(o.position-o.from)/(o.to-o.from)}\
)`}}):null}function hm({layer:e,shortcut:t,...o}){let{channel:r,selected:i,select:s}=o,{number:a,status:l,source:u,next:p}=e,[c,m]=[{channel:r.name,layer:a},a===i],f=je(r,e)?"Schedule":u&&N(u.type),d=go(
l),g=se(null);return ne(()=>{m&&g.current?.scrollIntoView({block:"nearest"})},[m]),n("li",{class:m?"layer selected":"layer","aria-label":`Layer ${a}`,ref:g,onClick:({target:S})=>S.closest(".sound, but\
ton:not(.number)")??s(a),...lc(o,a),children:[n("button",{type:"button",class:"number","aria-label":`Select layer ${a}`,"aria-pressed":m,"aria-keyshortcuts":t,children:a}),n(ze,{path:l.state==="empty"?
null:h("get",`${A}/preview.jpg`,{...c,query:{height:90}}).path,label:"Its source",rate:2}),n("div",{class:"what",children:[n(C,{children:Ge(r,e)}),n("div",{class:"line",children:[n(Fl,{channel:r,layer:e}),
p&&n(P,{tone:"cued",children:`Next: ${$e(p.source)}`}),d?n(C,{class:"faulty",children:d}):!p&&n("span",{class:"dim clipped grow",children:f})]})]}),n(pn,{channel:r,layer:e}),n("div",{class:"sound",children:[
n(Pr,{channel:r.name,layer:a,lying:!0}),n(bt,{label:`Volume of layer ${a}`,db:e.volume_db,set:S=>h("patch",A,c,{volume_db:S})})]}),n(x,{call:h("patch",A,c,{mute:!e.mute}),pressed:!!e.mute,class:"mute",
shortcut:m?"M":void 0,children:"Mute"}),n(x,{call:Dn(r,a),confirm:!0,class:"danger",shortcut:m?"Delete":void 0,disabled:!u,children:"Off air"}),n(fm,{channel:r,layer:e})]})}function cc(e){let{channel:t,
selected:o,select:r}=e,[i,s,a]=[De(t).reverse(),We(t),t.layers[o]],[l,u]=[i.findLast(({number:p})=>p>o),i.find(({number:p})=>p<o)];return n("section",{class:"panel stack","aria-label":"Layers",...lc(e,
s),children:[n("header",{children:[n("h2",{children:"Layers"}),n("span",{class:"grow dim clipped",children:D.value&&"Drop a file on a layer to cue it there, or here for a new layer."}),a&&n(x,{class:"\
quiet danger",call:h("delete",A,{channel:t.name,layer:o}),confirm:!0,disabled:je(t,a),children:["Remove layer ",o]}),n(M,{shortcut:"N",dialog:p=>n(fr,{channel:t,layer:s,onClose:p,onDone:r}),children:"\
Add layer\u2026"})]}),i.length===0?n($,{title:"Nothing is on air",children:D.value&&n("p",{children:"Drag a file here from the media bin or the desktop, then press Take."})}):n("ul",{class:"scrolls",children:i.
map(p=>n(hm,{...e,layer:p,shortcut:p===l?"K":p===u?"J":void 0},p.number))})]})}var uc=v(()=>{"use strict";L();I();H();Q();he();ve();fn();B();Ht();X();Wt();ln();Lr();y()});function jt({label:e,rows:t,height:o,keyOf:r,reveal:i,children:s}){let a=se(null),[l,u]=b(0),[p,c]=b(0);me(()=>{let f=new ResizeObserver(()=>c(Math.ceil((a.current?.clientHeight??0)/o)));return f.observe(
a.current),()=>f.disconnect()},[o]),me(()=>{i&&(a.current.scrollTop=(i.index-2)*o)},[i]);let m=Math.max(0,Math.min(l,t.length-p)-pc);return n("div",{ref:a,class:"rows",role:"group","aria-label":e,tabIndex:0,
onScroll:({currentTarget:f})=>u(Math.floor(f.scrollTop/o)),children:n("ul",{style:{height:`${t.length*o}px`,paddingTop:`${m*o}px`},children:t.slice(m,m+p+2*pc).map((f,d)=>n("li",{style:{height:`${o}px`},
"aria-setsize":t.length,"aria-posinset":m+d+1,children:s(f,m+d)},r(f)))})})}var pc,So=v(()=>{"use strict";L();y();pc=4});function mc(e){return h("get","/v1/buckets/{folder}",{folder:e.replace(/^s3:\/\//i,"")})}function vm({onClose:e}){return n(J,{title:"Browse a bucket",hint:"Name a bucket or a folder in it, like s3://l\
ibrary/series. The server lists it with its own credentials.",schema:{properties:{folder:{type:"string",title:"Bucket"}}},initial:{folder:localStorage.getItem(dc)??"s3://"},submit:"Browse",check:({folder:t=""})=>gm.
test(t)?[]:[{field:"folder",detail:"Write it like s3://library/series."}],call:({folder:t=""})=>mc(t),fieldOf:()=>"folder",onClose:e,onDone:({folder:t=""})=>localStorage.setItem(dc,Gt.value=t)})}function wo(){
return Gt.value?n("button",{type:"button",onClick:()=>Gt.value=null,children:"Library"}):n(M,{dialog:e=>n(vm,{onClose:e}),children:"Bucket\u2026"})}function Dr({folder:e,search:t,children:o}){let{value:r,
refusal:i}=ye(l=>W(mc(e),l),[e,fs.value,Ke(ym)]),s=ce(()=>r?.map(l=>ct(`${l.url} ${ft(l)}`))??[],[r]),a=ce(()=>{let l=Rn(t);return r?.filter((u,p)=>l.every(c=>s[p].includes(c)))},[r,t]);return n(k,{children:[
n(ee,{children:i?.message}),!a&&!i&&n($,{title:"Reading the bucket\u2026"}),a?.length===0&&n($,{title:r?.length?"No file matches":`Nothing is in ${e}`}),a&&a.length>0&&n(jt,{label:"Bucket files",rows:a,
height:46,keyOf:({url:l})=>l,children:l=>n("div",{class:"row file",...Jn("media",l.url),children:[n("div",{class:"what",children:[n(C,{children:He(l.url)}),n(C,{class:"dim small",children:[l.url.slice(
e.length,-He(l.url).length).replace(/^\//,""),ft(l)].filter(Boolean).join(" \xB7 ")})]}),o(l)]})})]})}var gm,dc,ym,Gt,fs,hs=v(()=>{"use strict";Ie();L();I();pe();Se();po();ve();_o();re();B();So();X();
y();gm=/^(s3:\/\/)?[a-z\d][\w.-]*(\/|$)/i,dc="lamina.bucket",ym=3e4,Gt=U(null),fs=U(0)});function gs({path:e,stored:t,onSaved:o}){return Qe.value?n(M,{class:"quiet",label:`Facts of ${e}`,dialog:r=>n(J,{title:`Facts of ${He(e)}`,hint:"An event or an item that has none of its own takes thes\
e. A break's time counts from the start of the file.",schema:q("FileFacts"),initial:t,submit:"Save",call:(i,s)=>h("patch","/v1/media/{path}",{path:e},xe(s,i)),unfolded:!0,onClose:r,onDone:o}),children:"\
Facts\u2026"}):null}function Mr({stored:{advert:e,breaks:t=[]}}){return n(k,{children:[e&&n(P,{tone:"plain",children:"Advert"}),t.length>0&&n(P,{tone:"plain",title:`At ${t.map(({at_s:o})=>ie(o)).join(
", ")}`,children:ae(t.length,"break")})]})}var ys=v(()=>{"use strict";I();H();be();Se();Ve();ve();B();X();y()});function Nr(e,t=""){Pn();let{files:o}=Fe.value,r=ce(()=>o.map(i=>ct(`${i.path} ${ft(i)}`)),[o]);return ce(()=>{let i=Rn(e);return o.filter(({path:s},a)=>s.startsWith(t)&&i.every(l=>r[a].includes(l)))},
[o,e,t])}function Co({value:e,set:t}){return n("input",{class:"grow",type:"search","aria-label":"Search media",placeholder:"Search",value:e,onInput:({currentTarget:o})=>t(o.value)})}function bm(){let{
files:e,isWhole:t,error:o}=Fe.value;return o?n(ee,{children:o}):t?e.length>0?n($,{title:"No file matches"}):n($,{title:"No media yet",children:Qe.value&&n("p",{children:"Drop files here, or copy them \
into the server's media folder."})}):n($,{title:"Reading the library\u2026"})}function Fr({files:e,isMarked:t,children:o}){return e.length===0?n(bm,{}):n(jt,{label:"Media files",rows:e,height:46,keyOf:({
path:r})=>r,children:r=>n("div",{class:"row file",...Jn("media",r.path),children:[n(ze,{path:r.thumbnail,label:"Thumbnail",placeholder:r.video?void 0:r.audio.length>0?"\u266A":/\.(\w{1,5})$/.exec(r.path)?.[1]},
r.modified),n("div",{class:"what",children:[n(C,{class:r.error?"dim":"",children:He(r.path)}),n(C,{class:"dim small",children:[r.path.slice(0,-He(r.path).length),ft(r)].filter(Boolean).join(" \xB7 ")})]}),
t&&n(Mr,{stored:r}),n("span",{class:"figure dim length",children:r.duration_s?ie(r.duration_s):""}),o(r)]})})}var vs=v(()=>{"use strict";L();sn();H();po();_o();B();Ht();So();X();ys();y()});function Ir({folder:e}){let t=se(null);return Qe.value?n(k,{children:[n("button",{type:"button",onClick:()=>t.current?.click(),children:"Upload\u2026"}),n("input",{ref:t,type:"file",multiple:!0,hidden:!0,
onChange:({currentTarget:o})=>{cs(o.files??[],e),o.value=""}})]}):null}function Br({folder:e,children:t}){return n("div",{class:"column grow",onDrop:({dataTransfer:o})=>Qe.value&&cs(o?.files??[],e),children:t})}
function fc(){return _t.value.length===0?null:n("ul",{class:"uploads","aria-label":"Uploads",children:_t.value.map(e=>n("li",{children:[n("div",{class:"line",children:[n(C,{class:"grow",children:e.path}),
e.state==="sending"&&n("progress",{"aria-label":`Upload of ${e.path}`,value:e.sent}),e.state==="waiting"&&n("span",{class:"dim",children:"Waiting"}),(e.state==="exists"||e.state==="failed")&&n("button",
{type:"button",onClick:()=>as(e,e.state==="exists"),children:e.state==="exists"?"Replace":"Try again"}),n("button",{type:"button",class:"quiet",onClick:()=>us(e),children:"Cancel"})]}),n(ee,{children:e.
state==="exists"?"There is already a file of this name.":e.error})]},e))})}var Jr=v(()=>{"use strict";L();H();ps();B();y()});function Xr({verb:e,onPick:t}){let[o,r]=b(""),[i,s]=[Nr(o),Gt.value],a=ce(()=>i.filter(({video:u,audio:p,error:c})=>u||p.length>0||c),[i]),l=u=>n("button",{type:"button",class:"quiet","aria-label":`${e}\
 ${u}`,disabled:!t,onClick:()=>t?.(u),children:e});return n(k,{children:[n("div",{class:"line padded",children:[n(Co,{value:o,set:r}),n(wo,{}),!s&&n(Ir,{folder:""})]}),s?n(Dr,{folder:s,search:o,children:({
url:u})=>l(u)}):n(Br,{folder:"",children:n(Fr,{files:a,children:({path:u})=>l(u)})})]})}var bs=v(()=>{"use strict";L();hs();vs();Jr();y()});function _s({channel:e}){let t=$r(e.name),o=t.value??Ot(e)?.number??We(e),r=l=>{t.value=l};me(()=>r(o),[e.name]);let[i,s]=b(Ot(e)?"inspector":"media"),a=e.layers[o];return n("div",{class:"with-side",children:[
n("div",{class:"desk",children:[n("div",{class:"monitors",children:[n(sc,{channel:e,number:o}),n(Hl,{channel:e,layer:a,select:r}),n(Bn,{channel:e})]}),n(cc,{channel:e,selected:o,select:r})]}),D.value&&
n("aside",{class:"panel side","aria-label":"Inspector and media",children:[n("div",{class:"tabs",children:[n(le,{class:"tab",isOn:i==="inspector",set:()=>s("inspector"),shortcut:"I",children:"Inspecto\
r"}),n(le,{class:"tab",isOn:i==="media",set:()=>s("media"),shortcut:"B",children:"Media bin"})]}),i==="media"?n(Xr,{verb:"Cue",onPick:l=>{fe(ho(e,o,l)).then(z)}}):a?n(Yl,{channel:e,layer:a},o):n($,{title:"\
No layer is selected"})]})]})}var hc=v(()=>{"use strict";L();H();Q();re();B();ln();Zl();vo();ac();yo();ms();uc();bs();y()});async function ko(e){if(!Je.value)return Be(e);let{url:t}=await W(h("post","/v1/signed-urls",{},{path:e,valid_for_s:_m}));return t.startsWith("/")?Be(t):t}function Un(e){return ko(h("get","/v1/recordi\
ngs/{path}",{path:e}).path)}var _m,Ss=v(()=>{"use strict";I();pe();H();_m=24*3600});function St({headings:e,children:t,...o}){return n("table",{class:`listing ${o.class}`,children:[n("thead",{children:n("tr",{children:[e.map(r=>n("th",{children:r})),n("td",{})]})}),n("tbody",{children:t})]})}
var Hn=v(()=>{"use strict";y()});function Sm(e,t){let o=t;for(let r=2;o in e.outputs;r++)o=`${t}-${r}`;return o}function vc({channel:e,preset:t,onClose:o}){let r="key"in t.fields,i=({key:s})=>r&&!s?.trim()?[{field:"key",detail:"The s\
tream key is missing."}]:[];return n(J,{title:`New output: ${t.label}`,hint:t.hint,schema:{properties:{name:Ur,...t.fields,bitrate:{type:"integer",title:"Video bit rate",default:"To suit the format"}}},
initial:{name:Sm(e,t.label.toLowerCase()),...t.initial?.(e)},submit:"Start output",check:s=>[...st(s),...i(s)],call:s=>h("put",dt,{channel:e.name,output:s.name},t.output(s),Ne),fieldOf:({field:s},a)=>a===
412?"name":s==="url"&&r?"server":s.replace(/^video\./,""),onClose:o})}var Ur,gc,yc,bc=v(()=>{"use strict";I();Se();X();y();Ur={type:"string"},gc=({url:e="",bitrate:t})=>({type:"stream",url:e.trim(),video:{
bitrate:t}}),yc=[{label:"YouTube",hint:"The stream key is in YouTube Studio, under Go live. Sending begins at once.",fields:{key:{type:"string",title:"Stream key",format:"password"},server:Ur},initial:()=>({
server:"rtmp://a.rtmp.youtube.com/live2"}),output:({key:e="",server:t="",bitrate:o})=>({type:"stream",url:`${t.trim().replace(/\/+$/,"")}/${e.trim()}`,video:{bitrate:o,key_interval_s:2}})},{label:"SRT",
hint:"This address waits for a caller. To call a receiver, give its own, like srt://host:9000.",fields:{url:Ur},initial:()=>({url:"srt://0.0.0.0:9000?mode=listener"}),output:gc},{label:"UDP",hint:"MPE\
G-TS to one machine, or to a multicast group like udp://239.0.0.1:5000.",fields:{url:Ur},initial:()=>({url:"udp://127.0.0.1:5000"}),output:gc},{label:"HLS",hint:"Served from here, for web players and \
CDNs.",fields:{},output:({bitrate:e})=>({type:"hls",video:{bitrate:e}})},{label:"Record",hint:"Recording begins at once. The file is listed under Recordings.",fields:{path:{type:"string",title:"File"}},
initial:({name:e})=>({path:`${e}-${Ce(Date.now())}-${we(Date.now()).replaceAll(":","")}.mp4`}),output:({path:e="",bitrate:t})=>({type:"file",path:e.trim(),video:{bitrate:t}})},{label:"Replay",hint:"Ke\
eps this channel's last hour on the disk, for the Replay view of any channel.",fields:{},output:({bitrate:e})=>({type:"replay",bitrate:e})}]});function _c(e,t,o){return h("get",`${dt}/{file}`,{channel:e.name,output:t.name,file:o}).path}function wm(e,t){if(t.type==="replay"){let{kept:i}=t.status;return{shown:i?`Replay buffer, from ${we(i.from)}\
 until ${we(i.until)}`:"Replay buffer, empty"}}if(t.type==="tsl")return{shown:`Tally to ${t.url}`};if(t.type==="stream"){let[,i,s]=/^srt:\/\/(?:0\.0\.0\.0|\[::\]|([^?]*))(:\d+)(?=[/?]).*\bmode=listener/.
exec(t.url)??[];return{shown:t.url,copied:()=>s?`srt://${i||location.hostname}${s}`:t.url}}let o={channel:e.name,output:t.name};if(t.type==="hls"){let i=_c(e,t,"index.m3u8");return{shown:Be(i),copied:()=>ko(
i)}}async function r(){let{file:i}=(await W(h("get",dt,o))).status;if(!i)throw new V(409,"This recording has not begun a file yet.");return Un(i)}return{shown:t.status.file??t.path,copied:r}}function ws({
channel:e,output:t}){return n(x,{class:"danger steady",call:h("delete",dt,{channel:e,output:t.name}),confirm:!0,children:t.type==="file"&&t.status.state!=="disabled"?"Stop":"Remove"})}function Cm({output:e}){
let{push:t}=e.status,o=e.type==="hls"?e.url:e.type==="file"&&e.upload_url;if(!t||!o)return null;let r=`${ae(t.waiting_files,"file")} waiting, ${ie(t.lag_s)} behind`;return n(k,{children:[n(C,{class:"d\
im small",children:`Pushed to ${o}`}),n(C,{class:"dim small",children:t.waiting_files>0?r:"Nothing is waiting"})]})}function km({channel:e,output:t}){let{name:o,status:r}=t,[i,{shown:s,copied:a}]=[{channel:e.
name,output:o},wm(e,t)],l=r.encoders.map(({name:m,width:f,height:d})=>`${m} ${f}\xD7${d}`).join(", "),[u,p]=[r.state!=="disabled",r.error??r.push?.error],c=r.dropped_frames>0&&`${ae(r.dropped_frames,"\
frame")} dropped`;return n("tr",{children:[n("th",{scope:"row",children:n(C,{children:o})}),n("td",{children:n(qt,{output:t})}),n("td",{children:[n(C,{children:s}),r.waiting_for_caller?n(C,{class:"dim\
 small",children:"Give its URL to the receiver, which calls it."}):!r.error&&n(C,{class:"dim small",children:[l,c].filter(Boolean).join(" \xB7 ")}),n(Cm,{output:t}),p&&!r.waiting_for_caller&&n("span",
{class:"faulty",children:p})]}),n("td",{class:"figure",children:Va(r.bitrate)}),n("td",{class:"figure dim",children:$t(r.bytes_sent)}),n("td",{children:n("div",{class:"line wraps",children:[n("div",{class:"\
line",children:[t.type==="hls"&&t.segments==="fmp4"&&n(lt,{text:()=>ko(_c(e,t,"index.mpd")),children:"Copy DASH URL"}),a&&n(lt,{text:a,children:"Copy URL"})]}),n("div",{class:"line",children:[n(M,{class:"\
quiet",dialog:m=>n(J,{title:`Output ${o}`,hint:t.type==="file"&&u?"Saving a change completes this file, and goes on in one with the next free name.":void 0,schema:_e({$ref:oe(q("Output")).discriminator?.
mapping[t.type]},f=>f!=="type"),initial:{...t},submit:"Save",call:(f,d)=>h("patch",dt,i,xe(d,f)),onClose:m}),children:"Edit\u2026"}),n(x,{class:"switch steady",call:h("patch",dt,i,{enabled:!u}),confirm:u,
children:u?"Switch off":"Switch on"}),n(ws,{channel:e.name,output:t})]})]})})]})}function Sc({channel:e}){let t=Object.values(e.outputs),{path:o}=h("get",`${F}/stream.ts`,{channel:e.name});return n("d\
iv",{class:"page",children:[n("section",{class:"panel","aria-label":"Outputs",children:[n("header",{children:[n("h2",{class:"grow",children:"Outputs"}),D.value&&n("span",{class:"dim",children:"Add"}),
yc.map(r=>n(M,{dialog:i=>n(vc,{channel:e,preset:r,onClose:i}),children:r.label}))]}),t.length===0?n($,{title:"This channel is sent nowhere yet",children:D.value&&n("p",{children:"Choose a kind of outp\
ut above."})}):n(St,{class:"outputs",headings:["Name","State","Address","Bit rate","Sent"],children:t.map(r=>n(km,{channel:e,output:r},r.name))})]}),n("section",{class:"panel","aria-label":"Watch in a\
 player",children:n("header",{children:[n("h2",{children:"Watch in a player"}),n(C,{class:"grow",children:Be(o)}),n(P,{tone:e.status.viewers>0?"good":"plain",children:ae(e.status.viewers,"viewer")}),n(
lt,{text:()=>ko(o),children:"Copy URL"})]})}),Je.value&&n("p",{class:"dim",children:"A copied URL of this server is signed, and works for a day."})]})}var Cs=v(()=>{"use strict";I();pe();H();Ss();be();
Se();Ve();he();Bt();ve();B();Hn();X();Wt();bc();y()});function Em({channel:e,play:t,highlight:o}){let{name:r,title:i,source:s}=o;if(s.type!=="replay")return null;let[a,l,u]=[{channel:e,highlight:r},s.from,s.until],p=Object.values(Y.value?.find(({name:m})=>m===
s.channel)?.outputs??{}),c=s.output??p.find(({type:m})=>m==="replay")?.name;return n("tr",{children:[n("th",{scope:"row",children:n(C,{children:i||r})}),n("td",{children:s.channel}),n("td",{class:"fig\
ure",children:we(l)}),n("td",{class:"figure",children:u?`${((Date.parse(u)-Date.parse(l))/1e3).toFixed(1)} s`:"No mark out"}),n("td",{children:n("div",{class:"line",children:[n(x,{call:t(s),children:"\
Play"}),u&&c&&n(M,{class:"quiet",dialog:m=>n(J,{title:`Export ${i||r}`,hint:"The file is listed under Recordings.",schema:{properties:{path:{type:"string",title:"File"}}},initial:{path:`${e}-highlight\
-${r}.mp4`},submit:"Export",call:({path:f})=>h("post",`${dt}/export`,{channel:s.channel,output:c},{path:f,from:l,until:u}),onClose:m}),children:"Export\u2026"}),n(M,{class:"quiet",dialog:m=>n(J,{title:`\
Highlight ${r}`,schema:q("Highlight"),initial:{title:i,source:s},submit:"Save",call:(f,d)=>h("patch",no,a,xe(d,f)),onClose:m}),children:"Edit\u2026"}),n(x,{class:"danger steady",call:h("delete",no,a),
confirm:!0,children:"Remove"})]})})]})}function wc({highlights:e,...t}){return n("section",{class:"panel","aria-label":"Highlights",children:[n("header",{children:n("h2",{children:"Highlights"})}),e.length===
0?n($,{title:"Nothing is marked yet"}):n(St,{class:"highlights",headings:["Title","Camera","In","Length"],children:e.toReversed().map(o=>n(Em,{...t,highlight:o},o.name))})]})}var Cc=v(()=>{"use strict";
I();Z();be();Se();Ve();he();ve();B();Hn();X();y()});function Tm(){return(Y.value??[]).flatMap(({name:e,outputs:t})=>Object.values(t).filter(({type:o})=>o==="replay").map(({name:o,status:{kept:r}},i,s)=>({channel:e,output:o,label:s.length>1?`${e} ${o}`:
e,kept_s:r?(Date.parse(r.until)-Date.parse(r.from))/1e3:0})))}function kc({label:e,value:t,set:o}){return n("label",{class:"line",children:[n("span",{class:"dim",children:e}),n("input",{class:"short",
type:"number",min:1,value:t,onKeyDown:({key:r,currentTarget:i})=>r==="Enter"&&i.blur(),onChange:({currentTarget:r})=>o(r.valueAsNumber||t)})]})}function Ec({channel:e}){let[t,o]=b(),[r,i]=b(6),[s,a]=b(
1),[l,u]=b(),[p,c]=b(!1),{value:m=[]}=ye(O=>W(h("get",`${F}/highlights`,{channel:e.name}),O),[e.name,ao(e.name).value]),f=De(e).findLast(({number:O,source:j})=>j?.type==="replay"&&O===(l??O)),d=f?.source?.
type==="replay"?f.source:void 0,g={channel:e.name,layer:f?.number??l??We(e)},[S,_,E]=[Tm(),d??t,d?.speed??s],w=S.find(O=>O.channel===_?.channel&&O.output===(_.output??O.output))??S[0];if(!w)return n($,
{title:"No channel keeps a replay buffer",children:n("p",{children:"Give each camera a channel of its own, and add a Replay output to it."})});let T={channel:w.channel,output:w.output},R=O=>h("patch",
A,g,{source:O}),te=O=>h("put",A,g,{source:{...O,speed:s,on_end:"clear",...p&&{retime:"motion"}}}),[ke,Xe]=[m.at(-1),f?.status.state==="paused"],Te=ke?.source.type==="replay"&&!ke.source.until;function Ze({
channel:O,output:j}){o({channel:O,output:j}),d&&fe(R({channel:O,output:j})).then(z)}async function Ae(O){O>0&&a(O),d&&z(await fe(R({speed:O}))??(Xe?await fe(h("post",`${A}/resume`,g)):null))}let Ue=f?.
status.replay?.behind_s;return n("div",{class:"desk gallery",children:[n("div",{class:"monitors",children:[n("section",{class:"monitor panel","aria-label":"Camera",children:[n("header",{children:[n("h\
2",{children:"Camera"}),n(C,{class:"grow",children:w.label}),n("span",{class:"figure dim",children:[ie(Math.floor(w.kept_s))," kept"]})]}),n(ze,{path:h("get",`${F}/preview.jpg`,{channel:w.channel,query:{
height:360}}).path,label:"The camera, live",rate:12,placeholder:"No picture"})]}),n(kr,{channel:e,title:Ue==null?"":`Replay, ${Ue.toFixed(1)} s behind`,layer:f}),n(Bn,{channel:e})]}),D.value&&n("secti\
on",{class:"panel","aria-label":"Replay",children:[n("header",{children:[n("h2",{class:"grow",children:"Replay"}),n(kc,{label:"Seconds",value:r,set:i}),n(kc,{label:"Layer",value:g.layer,set:u}),n(le,{
isOn:p,set:c,shortcut:"F",children:"Follow motion"})]}),n("div",{class:"key-row",role:"group","aria-label":"Cameras",children:[n("h3",{children:"Camera"}),S.map((O,j)=>n(le,{isOn:O===w,set:()=>Ze(O),shortcut:xm[j],
children:O.label},O.label))]}),n("div",{class:"key-row",role:"group","aria-label":"Marks",children:[n("h3",{children:"Mark"}),n(x,{call:h("post",`${F}/highlights`,g,T),shortcut:"I",children:"Mark in"}),
n(x,{call:h("post",`${no}/out`,{...g,highlight:ke?.name??""}),shortcut:"O",disabled:!Te,children:"Mark out"}),n(x,{call:h("post",`${F}/highlights`,g,{...T,back_s:r,out:!0}),shortcut:"M",children:["Mar\
k the last ",r," s"]})]}),n("div",{class:"key-row",role:"group","aria-label":"Play",children:[n("h3",{children:"Play"}),n(x,{call:te({type:"replay",...T,back_s:r}),shortcut:"R",children:["Play the las\
t ",r," s"]}),n(x,{call:te({...ke?.source}),shortcut:"P",disabled:!ke,children:"Play the last highlight"}),n(x,{call:h("post",`${A}/jog`,g,{frames:-1}),shortcut:",",disabled:!d,children:"Step back"}),
n(x,{call:h("post",Xe?`${A}/resume`:`${A}/pause`,g),shortcut:"K",disabled:!d,children:Xe?"Resume":"Pause"}),n(x,{call:h("post",`${A}/jog`,g,{frames:1}),shortcut:".",disabled:!d,children:"Step on"}),n(
x,{class:"take",call:h("delete",A,g),shortcut:"T",disabled:!d,children:"Back to live"})]}),n("div",{class:"key-row",role:"group","aria-label":"Speeds",children:[n("h3",{children:"Speed"}),Om.map(([O,j,
G])=>n(le,{isOn:j===E,set:()=>{Ae(j)},shortcut:O,children:G})),d&&n(Nn,{class:"line grow",label:"Speed",title:"Double-click to stand still",min:-2,max:2,step:.05,value:E,wording:O=>`${Math.round(O*100)}\
 %`,set:O=>R({speed:O})})]})]}),n(wc,{channel:e.name,highlights:m,play:te})]})}var xm,Om,xc=v(()=>{"use strict";L();I();pe();Z();H();Q();he();re();B();Ht();Or();X();vo();yo();Cc();y();xm="ZXCVB",Om=[[
"J",-1,"Backward"],["Q",.25,"25 %"],["W",.5,"50 %"],["E",.75,"75 %"],["L",1,"100 %"]]});function ks({title:e,source:t}){return e||$e(t)}function Ye(e,t){return e.replace(/`([^`]+)`|(events\[\d+\])(?:\.\w+| \(".*?"\))?/g,(o,r,i)=>{let s=t.get(r??i);return s?`\u201C${s}\u201D`:r?`\u201C${r}\
\u201D`:o})}function Oc(e){return new Map(e.flatMap((t,o)=>[t.id??"",`events[${o}]`].map(r=>[r,ks(t)])))}var At=v(()=>{"use strict";X()});function qn(){return n("span",{class:"dim clipped",children:["Times in ",Eo]})}var Eo,xo=v(()=>{"use strict";y();Eo=Intl.DateTimeFormat().resolvedOptions().timeZone});async function Pm(e,t){let o=URL.createObjectURL(await(await tt(e)).blob());Object.assign(document.createElement("a"),{href:o,download:t}).click(),setTimeout(()=>URL.revokeObjectURL(o),6e4)}function Rm({
entry:{loudness_lufs:e,true_peak_db:t}}){let o=t==null?"":`. Its highest true peak was ${Dt(t)} dBTP`;return n("span",{class:"figure dim lufs",title:`Integrated loudness${o}`,children:e!=null&&`${Dt(e)}\
 LUFS`})}function Hr({channel:e,at:t,titles:o}){let[r,i]=b(""),s=r||Ce(t),a={channel:e,query:{from:new Date(`${s}T00:00`).toJSON(),until:new Date(`${s}T24:00`).toJSON()}},{value:l,refusal:u}=ye(async m=>(await Sn(
h("get",`${F}/as-run`,a),m)).reverse(),[s,so(e).value]),p=ce(()=>{let m=(l??[]).flatMap(({id:f,kind:d,title:g,item:S,source:_})=>S?[[S,_]]:d==="event"?[[f,g]]:[]);return new Map([...o??[],...m])},[l,o]),
c=()=>{Pm(h("get",`${F}/as-run.csv`,a),`${e}-${s}.csv`).catch(m=>z(V.from(m)))};return n(k,{children:[n("div",{class:"line padded",children:[n("input",{type:"date","aria-label":"Day",defaultValue:s,onChange:({
currentTarget:m})=>i(m.value)},Ce(t)),n(qn,{}),n("span",{class:"grow"}),n("button",{type:"button",onClick:c,children:"Download CSV"})]}),n(ee,{children:u?.message}),l?.length===0?n($,{title:"Nothing w\
as logged on this day",children:n("p",{children:"The log holds what a schedule or a playlist has put on air."})}):n(jt,{label:"As-run log",rows:l??[],height:32,keyOf:({start:m,id:f,item:d,frames:g})=>`${m}\
 ${f} ${d??""} ${g}`,children:m=>n("div",{class:m.on_air?"row listed now":"row listed",children:[n("span",{class:"mark",children:m.on_air&&n(P,{tone:"air",children:"Now"})}),n("span",{class:"figure st\
art",children:et(m.start,Date.parse(`${s}T12:00`))}),n(C,{class:"title",children:m.title||m.source}),n(C,{class:"grow dim",children:m.detail?Ye(m.detail,p):m.title&&m.title!==m.source?m.source:""}),m.
reason&&n(P,{tone:Am.includes(m.reason)?"fault":"warning",children:N(m.reason)}),n(Rm,{entry:m}),n("span",{class:"dim length",children:N(m.kind)}),n("span",{class:"figure dim length",children:m.on_air?
"":m.frames===0?"Not aired":ie(m.duration_s)})]})})]})}var Am,Es=v(()=>{"use strict";L();I();pe();Z();re();B();So();X();At();xo();y();Am=["failed","feed_lost","stand_in","interrupted"]});function Ac({changes:e,isPreview:t,children:o}){return n("div",{class:"changes grow",role:"status","aria-label":t?"What it would change":"What the import changed",children:[n("p",{children:o}),e.length>
0&&n(yt,{label:"Each change",faults:[],open:t,children:[n("table",{class:"faults",children:n("tbody",{children:e.slice(0,xs).map(({kind:r,start:i,title:s})=>n("tr",{children:[n("th",{scope:"row",children:n(
P,{tone:$m[r],children:N(r)})}),n("th",{class:"figure",children:i&&`${Ce(i)} ${we(i)}`}),n("td",{children:s})]}))})}),e.length>xs&&n("p",{class:"dim",children:["And ",ae(e.length-xs,"other"),"."]}),e.
some(({start:r})=>r)&&n(qn,{})]})]})}function Os({report:e,isPreview:t}){let{added:o,replaced:r,removed:i,unchanged:s,expired:a,ignored_columns:l}=e,u=`${ae(o.length,"event")} added, ${r.length} repla\
ced, ${i.length} removed`,p=Lm.flatMap(c=>e[c].map(({title:m,start:f,was:d})=>({kind:c,start:f,title:d&&d!==m?`${m}, in place of ${d}`:m})));return n(Ac,{changes:p,isPreview:t,children:[n("strong",{children:`${t?
"If you import it":"Imported"}: ${u}.`}),s>0&&` Unchanged: ${s}.`,a>0&&` Dropped as over a week old: ${a}.`,l.length>0&&` Columns that are ignored: ${l.join(", ")}.`]})}function Tc(e,t){let o=i=>JSON.
stringify({...i,id:void 0}),r=new Map;for(let i of t.map(o))r.set(i,(r.get(i)??0)+1);return e.filter(i=>{let s=o(i),a=r.get(s)??0;return r.set(s,a-1),a<=0})}function Pc({before:e,after:t}){let[o,r]=ce(
()=>[Tc(e,t),Tc(t,e)],[e,t]),i=[...o.map(s=>({kind:"removed",title:ht(s)})),...r.map(s=>({kind:"added",title:ht(s)}))];return n(Ac,{changes:i,isPreview:!0,children:[n("strong",{children:`If you import\
 it: ${ae(r.length,"item")} added, ${o.length} removed.`}),t.length>r.length&&` Kept, in the file's order: ${t.length-r.length}.`]})}function Rc({channel:e}){return Wn.value?.channel!==e?null:n("div",
{class:"line padded imported",children:[n(Os,{report:Wn.value.report}),n("button",{type:"button",class:"quiet",onClick:()=>Wn.value=null,children:"Dismiss"})]})}var xs,Lm,$m,Wn,qr=v(()=>{"use strict";
Ie();L();Xt();B();X();xo();y();xs=200,Lm=["removed","replaced","added"],$m={removed:"fault",replaced:"warning",added:"good"},Wn=U(null)});function Pt(e){return!!(e.start??e.repeat)}function Lc(e,t,o){let r=e.findIndex(({id:s})=>s===t);if(o>r)return!0;let i=e.findLastIndex((s,a)=>a<=r&&Pt(s));return i>0&&o<=i}function Ts(e,t,o){let[r,i]=[
e[t],e[0]],s=e.toSpliced(t,1);return o>0||t===0?s.toSpliced(o>t?o-1:o,0,r):[{...r,start:i.start,repeat:i.repeat},{...i,start:void 0,repeat:void 0},...s.slice(1)]}function $c(e,t,o){return Ts([...e,t],
e.length,o)}var Wr=v(()=>{"use strict"});function As({repeat:e}){return e?(e.every_s??86400)*1e3:1/0}function Dm({start:e,repeat:t},o){if(e)return Date.parse(e);let[r,i]=[Date.parse(t?.from??""),Date.parse(t?.until??"")];return i<o?i:r>o?r:Number.
MAX_SAFE_INTEGER}function Dc(e,t,o,r){let i=[],s=new Map;for(let p of e){(Pt(p)||i.length===0)&&i.push([]);let[c,m]=[i.at(-1),p.id??""];s.set(m,{block:c,index:c.length}),c.push({id:m,event:p,head:c[0]?.
event??p})}let a=new Map,l=new Set;for(let p of t){let c=s.get(p.id);if(!c||l.has(c.block))continue;let m=a.get(c.block)??[],f=m.at(-1);f&&s.get(f.id).index<c.index?m.push(p):f?.id===p.id&&p.item&&p.start-
f.start<As(c.block[0].event)?m[m.length-1]={...f,end:p.end}:f&&f.end>r?l.add(c.block):a.set(c.block,[p])}for(let p of[...[...a.values()].flat(),...o]){let c=s.get(p.id);c&&(c.block[c.index].airing=p)}
let u=p=>{let c=p.reduce((m,{airing:f})=>Math.min(m,f?.start??1/0),1/0);return c<1/0?c:Dm(p[0].event,r)};return i.map(p=>({block:p,start:u(p)})).sort((p,c)=>p.start-c.start).flatMap(({block:p})=>p)}var Ps=v(
()=>{"use strict";Wr()});function Nm(e){let t=new Map;for(let o of e)(t.get(o.id)??t.set(o.id,[]).get(o.id)).push(o);return t}function Rs(e){let{id:t,item:o,start:r,end:i}=e;return{id:t,item:o,title:ft(e),start:Date.parse(r),
end:i?Date.parse(i):1/0}}function Nc(e,t,o){let r={...t,adverts:!0};return W(h("get",`${ue}/programs`,{channel:e.name,query:r}),o)}function Fc(e){let[t,o]=[{channel:e.name},!!e.status.schedule],[r,i]=[
xi(e.name).value,Ke(Mm)],s=(c,m)=>ye(async f=>o?c(f):void 0,[o,r,m]).value,a=s(async c=>{let m=await tt(h("get",ue,t),{signal:c});return{schedule:await m.json(),tag:m.headers.get("ETag")??""}}),l=s(c=>Nc(
e,{},c),i),u=s(c=>W(h("get",`${ue}/check`,t),c),i),p=s(c=>W(h("get",`${ue}/now`,t),c),so(e.name).value);return ce(()=>{if(!o||!a)return;let c=l?.map(Rs),[m,f]=[p?.now,p?.next].map(_=>_?Rs(_):void 0),d=a.
schedule.events??[],g=[f,m].filter(_=>_!==void 0),S=Dc(d,c??[],g,ot(e));return{...a,airings:c,rows:S,rowOf:new Map(S.map(_=>[_.id,_])),titles:Oc(d),findingsOf:Nm(u??[]),now:m,next:f,hasRunOut:!!p&&!m&&
!f}},[o,a,l,u,p])}function Ic(e,t,o,r){let{value:i}=ye(async a=>{if(!t||o===null)return;let l={from:new Date(o).toJSON(),until:new Date(o+r).toJSON()},u=await Nc(e,l,a);return{from:o,until:o+r,airings:u.
map(Rs)}},[t?.airings,o,r]);if(o!==null&&i)return i;let s=ot(e);return t?.airings&&{from:s-Mc,until:s+Mc,airings:t.airings}}function jn(e,t,o){let[r,i]=[t.schedule.events??[],t.rows.at(-1)],s=i&&r[r.indexOf(
i.event)+1]?.id;return h("post",`${ue}/events`,{channel:e.name},{...o,before:s})}var Mm,Mc,Oo=v(()=>{"use strict";L();I();pe();Z();Q();re();X();At();Ps();Mm=2e4,Mc=864e5});function Bc({status:e,faults:t}){return e===0?[{field:"",detail:"The file could not be sent. Choose it again."}]:e===412?[{field:"",detail:"Someone has just changed the list. Nothing was imported."}]:
t}function Im({faults:e}){return n(k,{children:[n(ee,{children:`It cannot be imported. The file has ${ae(e.length,"fault")}:`}),n("table",{class:"faults",children:n("tbody",{children:e.slice(0,Fm).map(
({field:t,detail:o})=>n("tr",{children:[n("th",{scope:"row",children:t.replace("row","Row")}),n("td",{children:o.replace(/^row \d+[:,]? ?/,"")})]}))})})]})}function jr(e){let{hint:t,route:o,initial:r={},
version:i,call:s,preview:a,onImported:l,onClose:u}=e,[p,c]=b(),[m,f]=b(),[d,g]=b(r),[S,_]=b(!1),[E,w]=b(),T=ce(()=>({}),[p,d,i,ro.value]);ne(()=>{if(!p)return;let O=new AbortController,{signal:j}=O;return W(
s(p,{...d,dry_run:!0}),j).then(G=>j.aborted||w({of:T,reply:G,faults:[]}),G=>j.aborted||w({of:T,faults:Bc(V.from(G))})),()=>O.abort()},[T]);let{reply:R,faults:te=[]}=(p&&E)??{},ke=R!==void 0&&E?.of===T,
Xe=(xt.value?.paths[o]?.post?.parameters??[]).filter(O=>O.in==="query"&&O.name!=="dry_run"),Te=Object.fromEntries(Xe.map(({name:O,schema:j,description:G})=>[O,{...j,description:G}])),Ze=te.filter(({field:O})=>/^row \d/.
test(O));function Ae(O){c(O),w(void 0),!(!O||!("name"in Te)||d.name&&d.name!==m)&&(f(O.name),g({...d,name:O.name}))}async function Ue(){if(!ke||S)return;_(!0);let O=await fe(s(p,d),j=>l?.(j));if(_(!1),
!O)return u();w(j=>j?.of===T?{of:T,faults:Bc(O)}:j)}return n(Jt,{title:"Import a file",onClose:u,children:n("form",{onSubmit:O=>{O.preventDefault(),Ue()},children:[n("div",{class:"body",tabIndex:0,children:[
n("p",{class:"dim",children:t}),n("div",{class:"field",children:[n("label",{for:"imported",children:"File"}),n("input",{id:"imported",type:"file",onClick:({currentTarget:O})=>{O.value="",Ae(void 0)},onChange:({
currentTarget:O})=>Ae(O.files?.[0])})]}),n(it,{schema:{properties:Te},value:d,onChange:O=>g(O),path:"",faults:te.filter(O=>!Ze.includes(O))}),Ze.length>0&&n(Im,{faults:Ze}),R!==void 0&&a(R),p&&!E&&n("\
p",{class:"dim",children:"Reading the file\u2026"})]}),n(qi,{submit:"Import",call:()=>s(p??new File([],"schedule.csv"),d),disabled:!ke||S,onClose:u})]})})}var Fm,Ls=v(()=>{"use strict";L();pe();Z();be();
Se();Xt();ve();re();B();X();y();Fm=500});function Jc(e){return e.type==="file"&&e.folder!=="recordings"?e.path:void 0}function Gr(e){return lr.value.get(Jc(e)??"")}function Kr(e){return ft(Gr(e)??{})}function To(e){if(!Jc(e)||!Fe.value.isWhole)
return;let t=Gr(e);return t?t.error?"unplayable":void 0:"missing"}function Xc(e,t){let{in_s:o,out_s:r}=e.in_s||e.out_s!=null?e:t;return[o??0,Math.min(r??1/0,t.duration_s??1/0)]}function Gn(e,t){if(To(
e))return 0;if(e.duration_s!=null)return e.duration_s;let o=Gr(e);if(e.type!=="file"||e.loop||!o)return 1/0;if(!o.duration_s)return t.still_s??1/0;let[r,i]=Xc(e,o);return(i-r)/(e.speed??1)}function Vr({
duration_s:e,items:t=[]}){return e??t.reduce((o,r)=>o+Gn(r,{}),0)}function zr({breaks:e=[],source:t,duration_s:o}){let r=Gr(t);if(e.length>0||t.type!=="file"||t.loop||!r)return e;let[i,s]=Xc(t,r);return(r.
breaks??[]).filter(({at_s:a})=>a>=i&&a<s).map(a=>({...a,at_s:(a.at_s-i)/(t.speed??1)})).filter(({at_s:a})=>a<(o??1/0))}var Ao=v(()=>{"use strict";sn();X()});function Yr(e){let{rows:t,now:o,next:r,move:i,insert:s,mayMove:a=Uc,mayLand:l=Uc}=e,[u]=b({index:t.findIndex(({id:m})=>m===(o??r))}),p=m=>Rr(l(m)?{media:f=>{fe(s(f,m)).then(z)},row:f=>{let d=t.findIndex(
g=>g.id===f);d>=0&&a(d)&&d!==m&&fe(i(d,m)).then(z)}}:{}),c=(m,f)=>f>=0&&f<=t.length&&a(m)&&l(f);return n(k,{children:[t.length===0?n("div",{class:"column grow",...p(0),children:n($,{title:"Nothing is \
listed yet",children:D.value&&n("p",{children:"Drag files here from the media bin, or import a list. The first file goes on air at once."})})}):n(jt,{label:e.label,rows:t,height:32,keyOf:({id:m=""})=>m,
reveal:u,children:(m,f)=>n("div",{class:`row listed ${m.id===o?"now":m.id===r?"next":""}`,...a(f)&&Jn("row",m.id??""),...p(f),children:[n("span",{class:"mark",children:m.id===o?n(P,{tone:"air",children:"\
Now"}):m.id===r&&n(P,{tone:"cued",children:"Next"})}),e.children(m,f),n(x,{class:"quiet icon",label:"Move up",call:()=>i(f,f-1),disabled:!c(f,f-1),children:"\u2191"}),n(x,{class:"quiet icon",label:"Mo\
ve down",call:()=>i(f,f+2),disabled:!c(f,f+2),children:"\u2193"})]})}),D.value&&t.length>0&&n("div",{class:"last-drop dim",...p(t.length),children:e.hasRunOut?"The list has run out. Drop here to play \
a file at once":"Drop here to put it last"})]})}var Uc,$s=v(()=>{"use strict";L();H();he();_o();re();B();So();y();Uc=()=>!0});function Hc({channel:e,layer:t}){let[o,r]=[{channel:e.name,layer:t.number},t.source],i=!!r.watch,a=ye(async c=>i?W(h("get",`${A}/items`,o),c):void 0,[r.watch,Ke(3e3)]).value??r.items??[],{error:l}=t.status,
u=a.reduce((c,m)=>c+Gn(m,r),0),p=[i&&`Folder ${r.watch}`,ae(a.length,"item"),u>0&&u<1/0&&ie(u)];return n(k,{children:[n("div",{class:"line padded wraps",children:[["loop","shuffle"].map(c=>n(x,{call:h(
"patch",A,o,{source:{[c]:!r[c]}}),pressed:!!r[c],children:N(c)})),n("span",{class:"dim",children:p.filter(Boolean).join(" \xB7 ")}),n(C,{class:"grow faulty",children:l?Ye(l,new Map(a.map(c=>[c.id??"",
ht(c)]))):""}),n(M,{dialog:c=>n(J,{title:"Add an item",schema:{properties:{item:q("Item")}},initial:{item:{type:"file",path:""}},submit:"Add",call:({item:m})=>h("post",`${A}/items`,o,m),fieldOf:({field:m})=>`\
item.${m.replace(/^source\.items\[\d+\]\./,"")}`,onClose:c}),children:"Add item\u2026"}),n(M,{dialog:c=>n(jr,{hint:"A CSV, M3U or ffplayout file with no start times. It replaces the list, and what is \
on air plays on.",route:`${A}/import`,preview:({source:m})=>n(Pc,{before:a,after:m.items??[]}),call:(m,f)=>h("post",`${A}/import`,{...o,query:f},m),onClose:c}),children:"Import\u2026"}),n(M,{class:"qu\
iet danger",label:"Remove the playlist",dialog:c=>n(J,{title:`Remove playlist ${t.number}`,hint:"It goes off air at once, and its list is lost. Its files stay in the library, and the layer keeps its s\
ettings.",schema:{properties:{}},initial:{},submit:"Remove playlist",call:()=>Dn(e,t.number),onClose:c}),children:"Remove\u2026"})]}),n(Yr,{label:"Items",rows:a,now:t.status.item,next:t.status.next_item,
hasRunOut:Cn(t),mayMove:()=>!i,mayLand:()=>!i,move:(c,m)=>h("post",`${A}/items/{item}/move`,{...o,item:a[c].id},{before:a[m]?.id}),insert:(c,m)=>h("post",`${A}/items`,o,{...Ct(c),before:a[m]?.id}),children:(c,m)=>{
let[f,d,g]=[To(c),Gn(c,r),{...o,item:c.id??""}];return n(k,{children:[n("span",{class:"figure dim length",children:m+1}),n(C,{class:"grow",children:c.title||Kr(c)||ht(c)}),c.advert&&n(P,{tone:"plain",
children:"Advert"}),f&&n(P,{tone:"fault",children:N(f)}),n("span",{class:"figure dim length",children:d>0&&d<1/0&&ie(d)}),n(x,{class:"quiet",call:h("post",`${A}/items/{item}/jump`,g),confirm:!0,children:"\
Play now"}),n(x,{class:"quiet danger",call:h("delete",`${A}/items/{item}`,g),confirm:!0,disabled:i,children:"Remove"})]})}})]})}var qc=v(()=>{"use strict";I();pe();bn();be();Se();Q();he();ve();re();B();
X();ln();qr();Ls();Ao();$s();At();y()});function Bm({channel:e,onClose:t}){let{items:o,...r}=oe(q("BreakNow")).properties;return n(J,{title:"Break now",hint:"Its items play first. The schedule's spots, and then its slate, fill it to its len\
gth.",schema:{properties:{...r,items:o}},initial:{duration_s:Ds.value},submit:"Start break",call:i=>h("post",`${ue}/break`,{channel:e.name},i),onClose:t,onDone:({duration_s:i})=>Ds.value=i??Ds.value})}
function Wc({channel:e}){return n(k,{children:[n(M,{dialog:t=>n(Bm,{channel:e,onClose:t}),children:"Break now\u2026"}),n(x,{call:h("post",`${ue}/return`,{channel:e.name}),confirm:!0,children:"Return"})]})}
var Ds,jc=v(()=>{"use strict";Ie();I();be();Se();he();ve();y();Ds=U(120)});function Jm(){let{properties:e}=_e(q("Schedule"),o=>o!=="events"),t=oe(q("Source")).discriminator.mapping.playlist;return{properties:{...e,spots:{...e?.spots,discriminator:{mapping:{playlist:t}}}}}}function Ms({
channel:e,plan:t,onClose:o}){let r={channel:e.name};return n(J,{title:t?"Schedule settings":"New schedule",hint:"The schedule takes over this layer. Filler plays in its gaps, and in place of what fail\
s. Breaks are filled from the spots, and then with the slate.",schema:Jm(),initial:t?{...t.schedule,events:void 0}:{layer:e.layers[10]?We(e):10,time_zone:Eo},submit:t?"Save":"Make schedule",call:(i,s)=>t?
h("patch",ue,r,xe(s,i)):h("put",ue,r,i,Ne),onClose:o})}function Gc({channel:e,plan:t,onClose:o}){return n(J,{title:"Remove the schedule",hint:`Layer ${t.schedule.layer} goes off air at once. The fille\
r and ${ae(t.rows.length,"event")} are lost. The as-run log stays.`,schema:{properties:{}},initial:{},submit:"Remove schedule",call:()=>h("delete",ue,{channel:e.name}),onClose:o,onDone:()=>Wn.value=null})}
function Xm(e){let[t,o]=[_e(q("ScheduleEvent"),a=>a!=="id"&&a!=="import"),oe(q("Repeat"))],r=({properties:a},l,u)=>({...a,[l]:{...a?.[l],title:`${N(l)} (${u})`}}),i={...o,type:["object","null"],properties:r(
o,"time",e)};return{...t,required:["source","repeat"],properties:{...r(t,"start",Eo),repeat:i}}}function Ns({channel:e,plan:t,event:o,onClose:r}){let i={channel:e.name,event:o?.id??""};function s(a){let l=u=>!o||
t.schedule.events?.[Number(u)]?.id===o.id;return a.replace(/^events\[(\d+)\]\./,(u,p)=>l(p)?"":u)}return n(J,{title:o?"Edit the event":"Add an event",hint:`With no start, it follows the event before i\
t.${o?` Its id is ${o.id}.`:""}`,schema:Xm(t.schedule.time_zone??"UTC"),initial:o??{source:{type:"file",path:""}},submit:o?"Save":"Add",call:(a,l)=>o?h("patch",`${ue}/events/{event}`,i,xe(l,a)):Pt(a)?
h("post",`${ue}/events`,i,a):jn(e,t,a),fieldOf:({field:a})=>a.replace(/^events\[\d+\]\./,""),reword:a=>Ye(s(a),t.titles),onClose:r})}function Kc({channel:e,onClose:t}){return n(J,{title:"Override the \
schedule",hint:"It goes on air at once, until it ends or you rejoin.",schema:q("Override"),initial:{source:{type:"file",path:""}},submit:"Put on air",call:o=>h("post",`${ue}/override`,{channel:e.name},
o),onClose:t})}function Fs({channel:e,plan:t,onClose:o}){let r=t?.schedule.time_zone??"UTC";return n(jr,{hint:"A CSV, M3U or ffplayout file. It replaces the earlier import of the same name and days, a\
nd the events between its own starts on the days that it names. Its times are read in the time zone below.",route:`${ue}/import`,initial:{mode:"merge",time_zone:r==="UTC"?Eo:r},version:t?.tag,preview:i=>n(
Os,{report:i,isPreview:!0}),onImported:i=>Wn.value={channel:e.name,report:i},call:(i,s)=>h("post",`${ue}/import`,{channel:e.name,query:s},i,t?{"If-Match":t.tag}:Ne),onClose:o})}var Vc=v(()=>{"use stri\
ct";I();be();Se();Ve();Q();X();qr();Ls();At();Wr();Oo();xo();y()});function zc({plan:e,row:{event:t,head:o}}){if(!o.repeat)return null;let[{time:r,every_s:i,last_time:s,days:a,from:l,until:u},p]=[o.repeat,e.schedule.time_zone??"UTC"],c=[a?.length?a.map(N).join(", "):
"Every day",`at ${r} in ${p}`,i&&`and then every ${ie(i)} until ${s??"midnight"}`,l&&`from ${l}`,u&&`until ${u}`].filter(Boolean).join(" ");return t===o?n(P,{tone:"plain",title:c,children:"Repeats"}):
n(P,{tone:"plain",title:`It repeats with \u201C${ks(o)}\u201D: ${c}`,children:"Follows a repeat"})}function Yc({row:{event:e}}){let t=zr(e).map(o=>{let r=Vr(o);return`After ${ie(o.at_s)}${r<1/0?`, for\
 ${ie(r)}`:""}`});return t.length===0?null:n(P,{tone:"plain",title:t.join(`
`),children:ae(t.length,"break")})}function Zc({plan:e,row:{id:t,head:o,airing:r},now:i}){let s=e.findingsOf.get(t)??[];return n(k,{children:[...new Set(s.map(({kind:a})=>a))].map(a=>{let l=s.filter(f=>f.
kind===a),u=a==="gap"||a==="overlap",p=l.map(({at:f,detail:d})=>(u&&f?`${et(f,i)}: `:"")+Ye(d,e.titles)),c=l[0].at,m=u&&o.repeat&&c&&r&&Date.parse(c)>r.end+1e3;return n(P,{tone:Um[a],title:p.slice(0,Hm).
join(`
`),children:N(a)+(m?` on ${Ce(c)}`:"")},a)})})}var Um,Hm,Qc=v(()=>{"use strict";B();X();Ao();At();y();Um={gap:"warning",overlap:"warning",trim:"warning",late:"warning",subtitles:"warning",missing:"fau\
lt",unplayable:"fault"},Hm=6});function eu({channel:e,plan:t}){let[{missing_files:o,runs_out_at:r},i]=[e.status.schedule,ot(e)],s=o.map(a=>Ye(a,t.titles));return n(k,{children:[s.length>0&&n("p",{class:"faulty padded-across",title:s.
join(`
`),children:`Due soon, and cannot play: ${s[0]}${s.length>1?` (and ${ae(s.length-1,"other")})`:""}`}),r&&Date.parse(r)>i&&n(C,{class:"dim padded-across",children:`The last event ends at ${et(r,i)}.`})]})}
var tu=v(()=>{"use strict";Q();B();X();At();y()});function Zr(e,t){let{mode:o,in_break:r,on_air:i,remaining_s:s}=e.status.schedule,[a,l]=[r?"break":i?.kind??"gap",ot(e)],u=o==="hold"&&a!=="override",p=!u&&t.next&&t.next.start>l?t.next.start:1/0;return{
state:[u&&"Held",qm[a]].filter(Boolean).join(" \xB7 "),title:i?a==="break"&&i.source||i.title||i.source:"Nothing",detail:i?.reason==="stand_in"?Ye(i.detail??"",t.titles):"",start:i?Date.parse(i.start):
l,end:s!=null?l+s*1e3:a==="override"?1/0:p}}var qm,Is=v(()=>{"use strict";Q();At();qm={event:"",break:"Break",filler:"Filler",override:"Override",gap:"Gap"}});function Wm({channel:e}){let[t,o]=[{channel:e.name},e.status.schedule?.mode];return n(k,{children:[n(x,{class:"take",call:h("post",`${ue}/take`,t),confirm:!0,shortcut:"T",children:"Take next"}),n(x,{call:h(
"post",`${ue}/hold`,t),pressed:o==="hold",disabled:o==="hold",children:"Hold"}),n(x,{call:h("post",`${ue}/skip`,t),confirm:!0,children:"Skip"}),n(x,{call:h("post",`${ue}/rejoin`,t),confirm:!0,children:"\
Rejoin"}),n(M,{dialog:r=>n(Kc,{channel:e,onClose:r}),children:"Override\u2026"})]})}function jm({channel:e,plan:t}){let{state:o,title:r,detail:i,end:s}=Zr(e,t),a=(s-kn(e))/1e3;return n("div",{class:"l\
ine showing",role:"group","aria-label":"On the schedule's layer",children:[n("span",{class:"dim figure",children:"On air"}),o&&n(P,{tone:"warning",children:o}),n(C,{children:r}),n(C,{class:"grow dim",
children:i}),a<1/0&&n("span",{class:"figure",title:"Time left",children:["\u2212",ie(Math.ceil(a))]}),n(Wc,{channel:e})]})}function Gm({channel:e,plan:t,row:o,edit:r}){let[{id:i,event:s,airing:a},l]=[
o,ot(e)],u=a?.start??s.start,p=s.title||Kr(s.source),c=s.source.type==="playlist"?s.source:void 0,m=[p&&$e(s.source),c?.resume&&"resumes",c?.whole_items&&"whole items"];return n(k,{children:[n("span",
{class:Pt(s)?"figure start hard":"figure start dim",title:Pt(s)?"A hard start":"It follows on",children:u&&et(u,l)}),n(C,{class:a&&a.end<=l?"title dim":"title",children:p||$e(s.source)}),n(C,{class:"g\
row dim",children:m.filter(Boolean).join(" \xB7 ")}),s.advert&&n(P,{tone:"plain",children:"Advert"}),n(Yc,{row:o}),n(zc,{plan:t,row:o}),n(Zc,{plan:t,row:o,now:l}),n("span",{class:"figure dim length",children:a&&
a.end<1/0&&ie((a.end-a.start)/1e3)}),D.value&&n("button",{type:"button",class:"quiet",onClick:r,children:"Edit\u2026"}),n(x,{class:"quiet danger",call:h("delete",`${ue}/events/{event}`,{channel:e.name,
event:i}),confirm:!0,children:"Remove"})]})}function Km({channel:e,plan:t}){let o={channel:e.name},r=ce(()=>t.rows.map(({event:d})=>d),[t]),[i,s]=b(null),[a,l]=b(!1),u=ce(()=>t.rows.filter(({id:d})=>t.
findingsOf.has(d)),[t]),p=a&&u.length>0,c=d=>!p&&Lc(r,t.now?.id,d),m=d=>h("patch",ue,o,{events:d},{"If-Match":t.tag});function f(d,g){let S={source:Ct(d)};return g<r.length?m($c(r,S,g)):jn(e,t,S)}return n(
k,{children:[n(jm,{channel:e,plan:t}),n("div",{class:"line padded wraps",children:[n(Wm,{channel:e}),n("span",{class:"dim figure",children:ae(r.length,"event")}),u.length>0&&n(le,{isOn:a,set:l,class:"\
caution",children:[u.length.toLocaleString("en")," to check"]}),n("div",{class:"line last",children:[n(M,{dialog:d=>n(Ns,{channel:e,plan:t,onClose:d}),children:"Add event\u2026"}),n(M,{dialog:d=>n(Fs,
{channel:e,plan:t,onClose:d}),children:"Import\u2026"}),n(M,{class:"quiet",dialog:d=>n(Ms,{channel:e,plan:t,onClose:d}),children:"Settings\u2026"}),n(M,{class:"quiet danger",label:"Remove the schedule",
dialog:d=>n(Gc,{channel:e,plan:t,onClose:d}),children:"Remove\u2026"})]})]}),e.status.schedule?.last_error&&n(C,{class:"faulty padded-across",children:`Last fault: ${Ye(e.status.schedule.last_error,t.
titles)}`}),n(eu,{channel:e,plan:t}),n(Yr,{label:"Events",rows:p?u:t.rows,now:t.now?.id,next:t.next?.id,mayMove:d=>!Pt(r[d])&&c(d),mayLand:c,hasRunOut:t.hasRunOut,move:(d,g)=>m(Ts(r,d,g)),insert:f,children:d=>n(
Gm,{channel:e,plan:t,row:d,edit:()=>s(d.event)})},`${p} ${!!(t.now??t.next)}`),i&&n(Ns,{channel:e,plan:t,event:i,onClose:()=>s(null)})]})}function nu({channel:e,plan:t}){return t?n(Km,{channel:e,plan:t}):
e.status.schedule?n($,{title:"Reading the schedule\u2026"}):n($,{title:"This channel has no schedule",children:[n("p",{children:"A schedule plays events at set times, and fills the gaps. For clips one\
 after another, a playlist is enough."}),n("div",{class:"line",children:[n(M,{class:"primary",dialog:o=>n(Ms,{channel:e,onClose:o}),children:"New schedule\u2026"}),n(M,{dialog:o=>n(Fs,{channel:e,onClose:o}),
children:"Import\u2026"})]})]})}var ou=v(()=>{"use strict";L();I();bn();H();Q();he();ve();B();X();jc();Vc();Ao();$s();Qc();At();Wr();tu();Oo();Is();y()});function iu(e,t){let o=t/ru,r=[];for(let i of e){let[s,a]=[r.at(-1),i.end-i.start<o&&i.kind==="plain"?"many":i.kind];s?.kind===a&&i.end-i.start<o&&i.start-s.end<o?s.end=i.end:r.push({...i,kind:a,title:a===
"many"?"Short events":i.title})}return r}function zm(e,{title:t,start:o,end:r}){let i=0;return zr(e).flatMap(s=>{let a=o+(s.at_s+i)*1e3,l=Vr(s);i+=l;let u=Math.min(r,a+l*1e3);return a<r&&l<1/0?[{title:`\
Break in ${t}`,start:a,end:u,kind:"break"}]:[]})}function su(e,t,o,r,i){let s=[],a=e.schedule.filler?"Gap: filler":"Gap",l=Math.max(t.from,Math.min(t.airings[0]?.start??o,o)),u=p=>{if(p-l<=100)return;
let c={start:l!==t.from&&l!==o,end:p!==t.until};s.push({title:a,start:l,end:p,kind:"gap",isKnown:c})};for(let p of t.airings){let{id:c,item:m,title:f,start:d,end:g}=p;if(u(Math.min(d,t.until)),l=Math.
max(l,g),d>=i)break;let S=e.findingsOf.get(c)?.some(({kind:R})=>R==="missing"||R==="unplayable"),_=e.rowOf.get(c),E=R=>Math.abs(R-d)<(m?g-d:_?As(_.head):1/0)/2,w=e.now?.id===c&&(m?d<=o&&o<g:E(e.now.start)),
T=e.next?.id===c&&E(e.next.start);s.push({title:f,start:d,end:g,kind:S?"missing":w?"now":T?"next":"plain"}),_&&!m&&g-d>(i-r)/Vm&&s.push(...zm(_.event,p))}return u(t.until),s.filter(({start:p,end:c})=>c>
r&&p<i)}function au(e,t){let{state:o,title:r,start:i,end:s}=Zr(e,t),a=!e.status.schedule?.on_air;return{title:[o,!a&&r].filter(Boolean).join(": "),start:i,end:s,kind:a?"gap":"now",isKnown:{start:!a,end:!0}}}
function lu({title:e,start:t,end:o,kind:r,isKnown:i},s){let a=[i?.start!==!1&&`from ${et(t,s)}`,i?.end!==!1&&o<1/0&&`until ${et(o,s)}`];return[e,r==="missing"&&"(cannot play)",...a].filter(Boolean).join(
" ")}function cu(e,t,o){let[r,{item:i,state:s}]=[t.source,t.status],[a,l,u]=[r.items??[],kn(e),Nt(e,t)];if(!i||s==="ended")return[];let p=u?l-(u.position-u.from)*1e3:l,c=u?l+u.left*1e3:1/0,m=[{title:Ge(
e,t),start:p,end:c,kind:"now"}],f=a.findIndex(({id:d})=>d===i);if(f<0||r.shuffle)return m;for(;c<o&&m.length<20*ru&&(++f<a.length||r.loop);){let d=a[f%a.length],g=c+Gn(d,r)*1e3,S=!m.some(({kind:_})=>_===
"next");m.push({title:ht(d),start:c,end:g,kind:To(d)?"missing":S?"next":"plain"}),c=g}return m}var ru,Vm,uu=v(()=>{"use strict";Q();X();Ao();Is();Ps();ru=250,Vm=40});function du({channel:e,plan:t,playlists:o}){let[r,i]=b(),s=r??pu[e.status.schedule?1:0],[a,l]=b(null),[u,p,c]=[kn(e),s.minutes*Bs,s.every*Bs],m=a??u-p*Ym,f=m+p,d=T=>Math.min(100,Math.max(0,(T-m)/p*100)),
g=new Date(m).getTimezoneOffset()*Bs,S=Math.ceil((m-g)/c)*c+g,_=Array.from({length:Math.ceil((f-S)/c)},(T,R)=>S+R*c),E=o.map(T=>[`Playlist ${T.number}`,cu(e,T,f).filter(({end:R})=>R>m)]),w=Ic(e,t,a,p);
return t&&E.unshift(["On air",[au(e,t)].filter(({start:T,end:R})=>R>m&&T<f)],["Schedule",w?su(t,w,u,m,f):[]]),E.length===0&&E.push(["Nothing planned",[]]),n("section",{class:"panel","aria-label":"Time\
line",children:[n("header",{children:[n("h2",{children:"Timeline"}),n(qn,{}),n("span",{class:"grow dim clipped",children:a!==null&&`From ${et(m,u)}`}),n("div",{class:"segments","data-repeatable":!0,children:[
n("button",{type:"button","aria-label":"Earlier",onClick:()=>l(m-p/2),children:"\u2039"}),n(le,{isOn:a===null,set:()=>l(null),children:"Now"}),n("button",{type:"button","aria-label":"Later",onClick:()=>l(
m+p/2),children:"\u203A"})]}),n("div",{class:"segments",children:pu.map(T=>n(le,{isOn:T===s,set:()=>i(T),children:T.label}))})]}),n("div",{class:"timeline",children:[n("span",{}),n("div",{class:"ruler",
children:_.map(T=>n("span",{style:{left:`${d(T)}%`},children:we(T).slice(0,5)}))}),E.map(([T,R])=>n(k,{children:[n("span",{class:"dim",children:T}),n("div",{class:"lane",role:"group","aria-label":`Lan\
e ${T}`,children:[iu(R,p).map(te=>n("div",{class:`block ${te.kind}`,style:{left:`${d(te.start)}%`,width:`${d(te.end)-d(te.start)}%`},title:lu(te,u),children:d(te.end)-d(te.start)>3&&n("span",{children:te.
title})})),u>m&&u<f&&n("i",{class:"needle",style:{left:`${d(u)}%`}})]})]}))]})]})}var Bs,pu,Ym,mu=v(()=>{"use strict";L();Q();B();X();uu();Oo();xo();y();Bs=6e4,pu=[{label:"10 min",minutes:10,every:1},
{label:"1 h",minutes:60,every:10},{label:"6 h",minutes:360,every:60},{label:"24 h",minutes:1440,every:180}],Ym=.15});function fu({channel:e}){Pn();let t=Fc(e),o=De(e).filter(({source:c})=>c?.type==="playlist"),[r,i]=b(e.status.schedule?"schedule":o[0]?.number??"schedule"),s=o.find(({number:c})=>c===r),a=!s&&r!=="log",
[l,u]=[{channel:e.name},We(e)];function p(c){let m=Ct(c);return s?h("post",`${A}/items`,{...l,layer:s.number},m):jn(e,t,{source:m})}return n("div",{class:"with-side",children:[n("div",{class:"desk",children:[
n(du,{channel:e,plan:t,playlists:o}),n("section",{class:"panel grow","aria-label":"Lists",children:[n("div",{class:"tabs",children:[n(le,{class:"tab",isOn:a,set:()=>i("schedule"),children:"Schedule"}),
o.map(({number:c})=>n(le,{class:"tab",isOn:r===c,set:()=>i(c),children:["Playlist ",c]},c)),n(le,{class:"tab",isOn:r==="log",set:()=>i("log"),children:"As-run log"}),n("span",{class:"grow"}),n(x,{class:"\
quiet",call:h("put",A,{...l,layer:u},{source:{type:"playlist"}},Ne),onReply:c=>c?z(c):i(u),children:"New playlist"})]}),a&&n(Rc,{channel:e.name}),a&&n(nu,{channel:e,plan:t}),s&&n(Hc,{channel:e,layer:s},
s.number),r==="log"&&n(Hr,{channel:e.name,at:ot(e),titles:t?.titles})]})]}),D.value&&n("aside",{class:"panel side","aria-label":"Media bin",children:[n("header",{children:n("h2",{children:"Media bin"})}),
n(Xr,{verb:(s?Cn(s):t?.hasRunOut)?"Play":"Add",onPick:s||a&&t?c=>{fe(p(c)).then(z)}:void 0})]})]})}var hu=v(()=>{"use strict";L();I();bn();sn();H();Q();he();re();B();bs();Es();qr();Oo();qc();ou();mu();
y()});function Qr({id:e,subtitle:t,isSelected:o,shortcut:r,select:i,children:s}){let a=se(null);return ne(()=>{o&&a.current?.scrollIntoView({block:"nearest"})},[o]),n("li",{ref:a,class:o?"selected":void 0,"\
aria-label":`Strip of ${Po(e)}`,onClick:({target:l})=>l.closest("input, button")??i(),children:[n("button",{type:"button",class:"name","aria-label":`Select ${Po(e)}`,"aria-pressed":o,"aria-keyshortcut\
s":r,onClick:({currentTarget:l})=>{l.focus(),i()},children:n(C,{children:String(e)})}),n(C,{class:"subtitle small dim",children:t}),s]})}var Po,ei=v(()=>{"use strict";L();B();y();Po=e=>typeof e=="numb\
er"?`layer ${e}`:`bus ${e}`});function gu({id:e,isPreFader:t}){return typeof e=="string"?Po(e):`${Po(e)}, ${t?"before":"after"} its fader`}function Zm(e,{id:t,isPreFader:o}){return typeof t=="string"?h("get",`${F}/sound.wav`,{channel:e,
query:{bus:t}}):h("get",`${A}/sound.wav`,{channel:e,layer:t,query:{pre_fader:o}})}function yu(e,t){let[o,r]=b(null),i=o!==null&&!t.includes(o.id);return ne(()=>{i&&r(null)},[i]),yr(o&&Zm(e,o),()=>r(null)),
{heard:o,hear:r}}function Ro({tap:e,headphones:{heard:t,hear:o},shortcut:r,children:i}){let s=t?.id===e.id&&t.isPreFader===e.isPreFader,a=`${i}: ${gu(e)}`;return n("button",{type:"button",class:"liste\
n","aria-label":a,"aria-pressed":s,"aria-keyshortcuts":r,title:r?`${a} [${r}]`:a,onClick:()=>o(s?null:e),children:i})}function vu({headphones:{heard:e,hear:t}}){return n("div",{class:"line grow",children:[
n("span",{class:"heard",role:"status",children:e&&n(C,{children:`Listening to ${gu(e)}`})}),e&&n("button",{type:"button","aria-keyshortcuts":"X",title:"[X]",onClick:()=>t(null),children:"Stop listenin\
g"})]})}var ti=v(()=>{"use strict";L();I();Zi();B();ei();y()});function Js({sends:e={}},t){return Object.hasOwn(e,t)?e[t]:void 0}function hn(e,t,o){return h("patch",F,{channel:e},t===qe?o:{buses:{[t]:o}})}function bu(e,t){let o=De(e).filter(i=>Js(i,t)),r=Object.fromEntries(
o.map(({number:i})=>[i,{sends:{[t]:null}}]));return h("patch",F,{channel:e.name},{buses:{[t]:null},layers:r})}function ni({field:e}){return e.replace(/^buses(\.[^.]+\.?)?/,"")}var Lo=v(()=>{"use stric\
t";I();Q()});function Xs(e,t){if(t===qe)return"Program";let{sends_only:o,exclude_layers:r=[],language:i,audio_description:s}=e.buses?.[t]??{};return[o&&"Sends only",r.length>0&&`Minus ${r.join(", ")}`,i,s&&"Descri\
bed"].filter(Boolean).join(" \xB7 ")||"All layers"}function _u({channel:e,bus:t,...o}){return n(Qr,{id:t,subtitle:Xs(e,t),...o,children:[n("div",{class:"strip",children:[n(In,{}),n(oc,{channel:e.name,
bus:t}),n(bt,{label:`Volume of bus ${t}`,db:(e.buses?.[t]??e).volume_db,set:r=>hn(e.name,t,{volume_db:r})})]}),n("div",{class:"segments",children:n(Ro,{tap:{id:t},headphones:o.headphones,shortcut:o.isSelected?
"H":void 0,children:"Listen"})})]})}function Su({channel:e,onDone:t}){let{properties:o}=_e(q("Bus"),i=>!["volume_db","exclude_layers"].includes(i)),r=i=>Mt(e).includes(i)?[{field:"name",detail:"There \
is already a bus of this name."}]:[];return n(M,{shortcut:"N",dialog:i=>n(J,{title:"New bus",hint:"It hears every layer after its fader. With Sends only, it hears just those that you send to it.",schema:{
properties:{name:{type:"string"},...o}},initial:{},submit:"Add bus",check:s=>[...st(s),...r(s.name)],call:({name:s="",...a})=>hn(e.name,s,a),fieldOf:ni,unfolded:!0,onClose:i,onDone:({name:s})=>t(s)}),
children:"Add bus\u2026"})}var Us=v(()=>{"use strict";be();Se();Q();ve();fn();ti();Lo();ei();y()});function Qm(e,t,o,r){let s=(Y.value?.find(({name:a})=>a===e)?.buses?.[t]?.exclude_layers??[]).filter(a=>a!==o);return hn(e,t,{exclude_layers:r?[...s,o]:s})}function oi({channel:e,layer:t,bus:o}){let[r,
i]=[e.buses?.[o],Js(t,o)],s=i??{volume_db:r?.sends_only?mn:0},a=!!r?.exclude_layers?.includes(t.number),l=`layer ${t.number} to ${o}`,u=p=>h("patch",A,{channel:e.name,layer:t.number},{sends:{[o]:p}});
return n("div",{class:a?"send excluded":"send",role:"group","aria-label":`Send of ${l}`,children:[n(C,{class:"small",children:o}),n(bt,{label:`Level of ${l}`,db:s.volume_db,set:p=>u({volume_db:p})}),n(
"div",{class:"segments",children:[n(x,{call:u({...!i&&s,pre_fader:!s.pre_fader}),label:`Pre fader: ${l}`,pressed:!!s.pre_fader,children:"Pre"}),o!==qe&&n(x,{class:"mute",call:()=>Qm(e.name,o,t.number,
!a),inTurn:!0,label:`Exclude layer ${t.number} from ${o}`,pressed:a,children:"Exclude"}),n(x,{class:"quiet reset",call:u(null),label:`Reset the send of ${l}`,disabled:!i,children:"\xD7"}),!D.value&&s.
pre_fader&&n(P,{tone:"plain",children:"Pre"}),!D.value&&a&&n(P,{tone:"warning",children:"Excluded"})]})]})}var Hs=v(()=>{"use strict";I();Z();H();Q();he();fn();B();Lo();y()});function ef(e){return e===0?"C":`${e<0?"L":"R"}${Math.round(Math.abs(e)*100)}`}function tf({channel:e,layer:t}){let o=Math.round(Math.abs(Fn(e)?.ducking_db[t.number]??0));return n(P,{tone:o>0?"warning":
"plain",title:`Ducked by layers: ${t.duck?.by_layers?.join(", ")||"none"}`,children:o>0?`Duck \u2212${o} dB`:"Duck"})}function wu({channel:e,layer:t,sendsTo:o,...r}){let{number:i}=t,s={channel:e.name,
layer:i},a=l=>r.isSelected?l:void 0;return n(Qr,{id:i,subtitle:Ge(e,t),...r,children:[n("div",{class:"badges",children:t.duck&&n(tf,{channel:e.name,layer:t})}),n("div",{class:"strip",children:[n(In,{}),
n("div",{class:"pre-fader",title:"Before the fader",children:n(nc,{...s})}),n(Pr,{...s}),n(bt,{label:`Volume of layer ${i}`,db:t.volume_db,set:l=>h("patch",A,s,{volume_db:l})})]}),n(Nn,{class:"pan",label:`\
Pan of layer ${i}`,title:"Pan. Double-click for the center",min:-1,max:1,step:.05,value:t.pan??0,wording:ef,set:l=>h("patch",A,s,{pan:l})}),n("div",{class:"segments",children:[n(x,{call:h("patch",A,s,
{mute:!t.mute}),label:`Mute layer ${i}`,pressed:!!t.mute,class:"mute",shortcut:a("M"),children:"Mute"}),n(Ro,{tap:{id:i,isPreFader:!0},headphones:r.headphones,shortcut:a("P"),children:"PFL"}),n(Ro,{tap:{
id:i},headphones:r.headphones,shortcut:a("H"),children:"AFL"}),!D.value&&t.mute&&n(P,{tone:"warning",children:"Muted"})]}),o&&n(oi,{channel:e,layer:t,bus:o},o)]})}var Cu=v(()=>{"use strict";I();H();Q();
he();fn();B();Or();ti();Hs();ei();y()});function ku({channel:e,bus:t}){let o=t===qe,{shown:r,change:i,faults:s}=Mn(`Bus ${t}`,{...o?e:e.buses?.[t]},l=>hn(e.name,t,l)),a=o?_e(q("ChannelDocument"),l=>["limiter","loudness_lufs"].includes(l)):_e(
q("Bus"),l=>l!=="volume_db");return n("div",{class:"scrolls padded",children:[n("p",{class:"hint dim",children:["A change goes on air as you enter it. ",o&&"The layout is in the channel's Settings."]}),
n(dn,{schema:a,value:r,apply:i,path:"",faults:s.map(l=>({...l,field:ni(l)})),unfolded:!0})]})}var Eu=v(()=>{"use strict";be();Er();xr();Q();Lo();y()});function nf({channel:e,number:t}){let[o,r]=b(!1),[i,s]=[e.layers[t],o||!D.value];return n(k,{children:[n("div",{class:"tabs",onClick:xu,children:[n("h2",{class:"grow clipped",children:["Layer ",t]}),D.
value&&n(le,{class:"tab",isOn:!s,set:()=>r(!1),shortcut:"I",children:"Processing"}),n(le,{class:"tab",isOn:s,set:()=>r(!0),shortcut:"S",children:"Sends"})]}),s?n("div",{class:"scrolls sends",tabIndex:D.
value?void 0:0,children:Mt(e).map(a=>n(oi,{channel:e,layer:i,bus:a},a))},t):n(Kl,{channel:e.name,layer:i},t)]})}function of({channel:e,bus:t}){return n(k,{children:[n("div",{class:"tabs",onClick:xu,children:[
n("h2",{class:"grow",children:n(C,{children:`Bus ${t}`})}),D.value&&n(le,{class:"tab",isOn:!0,set:()=>{},shortcut:"I",children:"Setup"})]}),D.value?n(ku,{channel:e,bus:t}):n("p",{class:"padded dim",children:Xs(
e,t)}),t===qe?n(ss,{channel:e.name}):n("div",{class:"padded",children:n(x,{class:"danger",call:bu(e,t),confirm:!0,children:"Remove bus"})})]})}function Ou({channel:e,selected:t}){return n("aside",{class:"\
panel side strip-side","aria-label":"Selected strip",children:t===null?n($,{title:"No strip is selected"}):typeof t=="number"?n(nf,{channel:e,number:t}):n(of,{channel:e,bus:t},t)})}var xu,Tu=v(()=>{"u\
se strict";L();H();Q();he();B();vo();Us();is();Lo();Hs();Eu();y();xu=({target:e})=>e.closest("button")?.focus()});function Au({channel:e}){let[t,o]=[De(e),Mt(e)],r=[...t.map(({number:m})=>m),...o],i=yu(e.name,r),[s,a]=[rf(e.name),sf(e.name)],l=s.value??Ot(e)?.number??qe,u=o.find(m=>m===a.value)??o[1];me(()=>{s.value=
l,a.value=u??null},[u]);let p=r.indexOf(l),c=m=>({isSelected:m===l,shortcut:m===r[p+1]?"K":m===r[p-1]?"J":void 0,select:()=>{s.value=m,typeof m=="string"&&m!==qe&&(a.value=m)},headphones:i});return n(
"div",{class:"with-side",children:[n("div",{class:"mixer",children:[n("section",{class:"panel","aria-label":"Layers",children:[n("header",{children:[n("h2",{children:"Layers"}),n(vu,{headphones:i}),u&&
n("label",{class:"line dim",children:["Sends to",n("select",{value:u,onChange:({currentTarget:m})=>a.value=m.value,children:o.map(m=>n("option",{children:m},m))})]})]}),t.length===0?n($,{title:"This c\
hannel has no layers yet"}):n("ul",{class:"strips",children:t.map(m=>n(wu,{channel:e,layer:m,sendsTo:u,...c(m.number)},m.number))})]}),n("section",{class:"panel buses","aria-label":"Buses",children:[n(
"header",{children:[n("h2",{class:"grow",children:"Buses"}),n(Su,{channel:e,onDone:m=>c(m).select()})]}),n("ul",{class:"strips",children:o.map(m=>n(_u,{channel:e,bus:m,...c(m)},m))})]})]}),n(Ou,{channel:e,
selected:p<0?null:l})]})}var rf,sf,Pu=v(()=>{"use strict";L();Z();Q();B();Us();Cu();ti();Tu();y();rf=nt(null),sf=nt(null)});function qs({layers:e={}}){return Object.entries(e).map(([o,r])=>({...r,number:Number(o)})).sort((o,r)=>r.number-o.number)}function Ru({channel:e,scene:t,selected:o,select:r}){let[i,s]=[{channel:e,scene:t.
name},qs(t)],a=(u,p)=>h("patch",kt,i,{layers:{[u]:p}}),l=({field:u})=>u.replace(/^layers\.\d+\./,"");return n("section",{class:"panel","aria-label":"Layers of the scene",children:[n("header",{children:[
n("h2",{class:"grow",children:["Layers of ",t.name]}),n(M,{dialog:u=>n(J,{title:`New layer of ${t.name}`,schema:{properties:{layer:{type:"integer"},source:q("Source")}},initial:{layer:(s[0]?.number??0)+
10},submit:"Add layer",check:p=>s.some(({number:c})=>c===p.layer)?[{field:"layer",detail:"The scene has this layer already."}]:$n(p),call:({layer:p,source:c})=>a(p,{source:c}),fieldOf:l,onClose:u,onDone:({
layer:p})=>r(p)}),children:"Add layer\u2026"}),n(M,{dialog:u=>n(J,{title:`Scene ${t.name}`,schema:_e(q("Scene"),p=>p!=="layers"),initial:{...t},submit:"Save",call:(p,c)=>h("patch",kt,i,xe(c,p)),unfolded:!0,
onClose:u}),children:"Scene settings\u2026"}),n(x,{class:"danger steady",call:h("delete",kt,i),confirm:!0,children:"Remove scene"})]}),n(St,{class:"scene-layers",headings:["Layer","Source"],children:s.
map(({number:u,...p})=>n("tr",{children:[n("th",{scope:"row",children:n(le,{isOn:u===o,set:()=>r(u),children:u})}),n("td",{children:n(C,{children:$e(p.source)})}),n("td",{children:n("div",{class:"line",
children:[n(M,{class:"quiet",label:`Edit layer ${u}`,dialog:c=>n(J,{title:`Layer ${u} of ${t.name}`,schema:q("Layer"),initial:p,submit:"Save",call:(m,f)=>a(u,xe(f,m)),fieldOf:l,onClose:c}),children:"E\
dit\u2026"}),n(x,{class:"danger steady",call:a(u,null),label:`Remove layer ${u}`,confirm:!0,children:"Remove"})]})})]},u))})]})}var Ws=v(()=>{"use strict";I();be();Se();Ve();he();ve();B();Hn();X();y()});function Lu({channel:e,scene:t,selected:o,select:r}){let[i,s]=b(!1),[a,l]=b(""),[u,p]=b(25),c={channel:e.name},m=f=>h("post",`${F}/switcher/take`,c,{transition:f});return n("section",{class:t?"monitor\
 panel cued":"monitor panel","aria-label":"Preview",children:[n("header",{children:[n("h2",{children:"Preview"}),n(C,{class:"grow",children:t?.name??""})]}),n("div",{class:"stage",children:[n(ze,{path:t&&
h("get",`${F}/switcher/preview.jpg`,{...c,query:{height:360}}).path,label:"The scene in preview",rate:12,placeholder:t?"No picture":"No scene is in preview"}),t&&i&&!de.value&&n("div",{class:"frame",style:_r(
e),children:[n(Sr,{}),n(wr,{layers:qs(t),placing:(f,d)=>h("patch",kt,{...c,scene:t.name},{layers:{[f]:{rect:d}}}),selected:o,select:r},t.name)]})]}),D.value&&n("div",{class:"controls",children:n("div",
{class:"line wraps",children:[n(le,{isOn:i,set:s,shortcut:"A",children:"Arrange"}),n("select",{"aria-label":"Transition",value:a,onChange:({currentTarget:f})=>l(f.value),children:[n("option",{value:"",
children:"The scene's own"}),af.map(f=>n("option",{value:f,children:N(f)}))]}),a&&n("input",{class:"short",type:"number","aria-label":"Frames",title:"Frames",min:1,value:u,onKeyDown:({key:f,currentTarget:d})=>f===
"Enter"&&d.blur(),onChange:({currentTarget:f})=>p(f.valueAsNumber||u)}),n(x,{call:m({type:"cut"}),shortcut:"C",disabled:!t,inTurn:!0,children:"Cut"}),n(x,{class:"take grow",call:m(a?{type:a,frames:u}:
void 0),shortcut:"T",disabled:!t,inTurn:!0,children:"Take"})]})})]})}var af,$u=v(()=>{"use strict";L();I();Z();H();he();B();Ht();X();os();Ws();y();af=["mix","move","dip","wipe","push","slide"]});function cf({channel:e,scenes:t}){return n(M,{shortcut:"N",dialog:o=>n(J,{title:"Save what is on air as a scene",schema:{properties:{name:{type:"string"},replace:{type:"boolean",title:"Replace a scene\
 of this name"}}},initial:{},submit:"Save scene",check:r=>!r.replace&&t.some(({name:i})=>i===r.name)?[{field:"name",detail:"A scene has this name already."}]:st(r),call:({name:r})=>h("post",`${kt}/sav\
e`,{channel:e,scene:r}),onClose:o}),children:"Save from air\u2026"})}function uf({channel:e,scenes:t}){let{program:o,preview:r}=e.status.switcher;return n(k,{children:[n("div",{class:"key-row",role:"g\
roup","aria-label":"Program row",children:[n("h3",{children:"Program"}),t.map(({name:i})=>n(x,{class:"program",call:h("post",`${kt}/take`,{channel:e.name,scene:i},{transition:{type:"cut"}}),pressed:i===
o,children:i},i))]}),n("div",{class:"key-row",role:"group","aria-label":"Preview row",children:[n("h3",{children:"Preview"}),t.map(({name:i},s)=>n(x,{class:"preview",call:h("put",`${F}/switcher`,{channel:e.
name},{preview:i}),pressed:i===r,shortcut:lf[s],inTurn:!0,children:i},i))]})]})}function Du({channel:e}){let[t,{program:o,preview:r,error:i}]=[{channel:e.name},e.status.switcher],{value:[s,a]=[[],[]]}=ye(
c=>Promise.all([W(h("get",`${F}/scenes`,t),c),W(h("get",`${F}/macros`,t),c)]),[e.name,ao(e.name).value]),[l,u]=b(),p=s.find(({name:c})=>c===r);return n("div",{class:"desk gallery",children:[n("div",{class:"\
monitors",children:[n(Lu,{channel:e,scene:p,selected:l,select:u}),n(kr,{channel:e,title:o??"",layer:Ot(e)}),n(Bn,{channel:e})]}),D.value&&n("section",{class:"panel","aria-label":"Scenes",children:[n("\
header",{children:[n("h2",{class:"grow",children:"Scenes"}),n(cf,{channel:e.name,scenes:s})]}),n(ee,{children:i}),s.length>0?n(uf,{channel:e,scenes:s}):n($,{title:"This channel has no scenes yet",children:n(
"p",{children:"Build a look in the Live view, and save it from air."})}),a.length>0&&n("div",{class:"key-row",role:"group","aria-label":"Macros",children:[n("h3",{children:"Macros"}),a.map(({name:c})=>n(
x,{call:h("post",`${F}/macros/{macro}/run`,{...t,macro:c}),children:c},c))]})]}),p&&n(Ru,{channel:e.name,scene:p,selected:l,select:u})]})}var lf,Mu=v(()=>{"use strict";L();I();pe();Z();H();Se();Q();he();
ve();re();B();vo();yo();Ws();$u();y();lf="DFGHJKL"});function js(){let e=["layers","outputs","schedule","buses","scenes","macros","highlights"];return _e(q("ChannelDocument"),t=>!e.includes(t))}function pf(e,t){let o=xe(e,t);return"transfer"in o?{...o,blend_space:t.
blend_space??null}:o}function df({channel:e}){let t={channel:e.name};return n(k,{children:[n(M,{class:"quiet",dialog:o=>n(J,{title:`Settings of ${e.name}`,hint:"A change of format, transfer, audio cha\
nnels, clock or epoch restarts its streams.",schema:js(),initial:{...e},submit:"Save",adjust:(r,{transfer:i})=>r.transfer===i?r:{...r,blend_space:null},call:(r,i)=>h("patch",F,t,pf(i,r)),unfolded:!0,onClose:o}),
children:"Settings"}),mt.value&&n(M,{class:"quiet",dialog:o=>n(J,{title:`Delete ${e.name}`,hint:"It goes off air at once, and its layers, outputs and schedule are lost. Its as-run log stays. Type its \
name to go on.",schema:{properties:{name:{type:"string"}}},initial:{},submit:"Delete channel",check:({name:r})=>r===e.name?[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",F,t),onClose:o,
onDone:()=>location.hash="#/"}),children:"Delete\u2026"})]})}function Fu({name:e,view:t="live"}){let o=Y.value??[],[r,i]=[o.find(s=>s.name===e),Nu.get(t)??_s];return r?n(k,{children:[n("div",{class:"b\
ar channel-bar",children:[n("div",{class:"chooser",children:[n("select",{"aria-label":"Channel",value:e,onChange:({currentTarget:s})=>location.hash=rt(s.value,t),children:o.map(({name:s})=>n("option",
{children:s},s))}),n(C,{children:e})]}),n("nav",{"aria-label":"Views of the channel",children:[...Nu.keys()].map((s,a)=>n(uo,{href:rt(e,s),isCurrent:s===t,shortcut:String(a+1),children:N(s)}))}),n("di\
v",{class:"badges grow",children:[n(vr,{channel:r}),Object.values(r.outputs).map(s=>n(qt,{output:s,named:!0}))]}),n("span",{class:"dim figure",children:rr(r)}),n(df,{channel:r})]}),n(i,{channel:r})]}):
n($,{title:`There is no channel ${e}`,children:n("a",{href:"#/",children:"Go to the overview"})})}var Nu,Gs=v(()=>{"use strict";I();Z();H();be();Se();Ve();Q();It();ve();B();X();Gl();Wt();hc();Cs();xc();
hu();Pu();Mu();y();Nu=new Map(Object.entries({live:_s,rundown:fu,graphics:jl,outputs:Sc,sound:Au,switcher:Du,replay:Ec}))});var Bu,Iu=v(()=>{Bu=`<h1>The console</h1>
<p>Open the server&#39;s address, such as http://127.0.0.1:9400, in a window at least 1024 pixels wide. The console is tested
in Chromium. It uses only the public API, so a script can do whatever it does. To see how, right-click a button, or use
<strong>Copy as curl</strong> at the foot of a dialog or of the page.</p>
<p>Red is on air, green is cued, and orange is a fault. Times are in the browser&#39;s time zone, which the clock names, unless
a field names another. A button that would take something off air asks for a second press, and a double click counts as
one press. A template&#39;s <strong>Stop</strong> does not ask, since it is timed by eye.</p>
<table>
<thead>
<tr>
<th>View</th>
<th>What it is for</th>
</tr>
</thead>
<tbody><tr>
<td>Overview</td>
<td>Every channel, with its picture, meters, time left, alarms and outputs. A red edge means that it is being sent or watched. Below are the as-run logs of deleted channels</td>
</tr>
<tr>
<td>Live</td>
<td>A channel&#39;s preview, program, layers and sound, and an inspector for the selected layer</td>
</tr>
<tr>
<td>Rundown</td>
<td>A channel&#39;s schedule <span class="dim">(docs/reference/schedule.md)</span> and playlists <span class="dim">(docs/reference/playlists.md)</span>, and its as-run log</td>
</tr>
<tr>
<td>Graphics</td>
<td>A form for each template <span class="dim">(docs/reference/templates.md)</span>, with play, update and stop</td>
</tr>
<tr>
<td>Outputs</td>
<td>Where a channel is sent or recorded</td>
</tr>
<tr>
<td>Sound</td>
<td>A channel&#39;s sound <span class="dim">(docs/reference/sound.md)</span> mixer, with a strip for each layer and each bus</td>
</tr>
<tr>
<td>Media</td>
<td>The library of files that all channels play from, the facts about each, and buckets</td>
</tr>
<tr>
<td>Recordings</td>
<td>What is being recorded, and what has been</td>
</tr>
<tr>
<td>Tokens</td>
<td>Who may use the server</td>
</tr>
<tr>
<td>Webhooks</td>
<td>Where events are posted</td>
</tr>
<tr>
<td>API</td>
<td>Every route and field</td>
</tr>
<tr>
<td>Guide</td>
<td>This page, which needs no internet</td>
</tr>
</tbody></table>
<p>Forms take a time as <code>0:30</code> or <code>1:02:03.5</code>, a time of day as <code>6:00</code>, a bit rate as <code>6M</code> or <code>128k</code>, a format as
<code>640x360p25</code>, and a comma as the decimal point. A refused value goes back to what it was, and the reason stays at the foot
of the page.</p>
<p>Searches ignore letter case and accents, and find names as macOS spells them.</p>
<h2>Signing in</h2>
<p>A server with tokens <span class="dim">(docs/running/security.md)</span> asks for one. The console keeps it until the tab closes, or until you
sign out if you tick <strong>Stay signed in</strong>. <strong>Sign out</strong> signs out every tab of the browser. A viewer sees no controls, and
only an admin makes and deletes channels, tokens and webhooks. A copied command has <code>$LAMINA_TOKEN</code> in the token&#39;s place.</p>
<h2>Live</h2>
<p>Preview, the transport and the inspector belong to the selected layer. A file that is dropped on a layer is cued there,
and waits for <strong>Take</strong>. On the layer of the schedule, or of a playlist that plays, it is added last instead. <strong>Cue\u2026</strong>
takes any other source, such as a file by its <strong>URL</strong> or another channel with a <strong>Delay</strong>, and any transition. A file from the desktop is uploaded first.</p>
<p><strong>Off air</strong> clears only the layer&#39;s source. Its placing, its key and its cue stay, and an automatic cue then waits for
<strong>Take</strong>. <strong>Remove layer</strong> removes all of it. Each layer&#39;s row says if a fallback or a backup feed is on air. Its two
meter bars show the loudest odd and the loudest even sound channel.</p>
<p>The inspector, the faders and <strong>Arrange</strong> act on air at once. Typed text counts on Enter or when you leave the field,
and an emptied number goes back to its default. A choice that needs a second field, such as a fallback&#39;s file, waits
until you have given that too.</p>
<p>A logo leaves the picture during breaks if you tick <strong>Hide in breaks</strong>, under <strong>Picture</strong>. Its row then says so. A feed&#39;s
<strong>Fallback on</strong>, and what a feed or a route does with SCTE-35 cues, are under <strong>Source</strong>, in <strong>More</strong>.</p>
<p>With <strong>Arrange</strong> on, drag a layer or its handles on the program. A corner keeps the shape. Edges and centers snap to the
frame, the safe areas (EBU R 95) and other layers, unless Alt is held. Arrow keys nudge the selected layer, and Escape puts it back. The
box is the layer&#39;s <code>rect</code>, before any rotation. A layer that fills the frame has a box only while it is selected.</p>
<table>
<thead>
<tr>
<th>Key</th>
<th>Does</th>
<th>Key</th>
<th>Does</th>
</tr>
</thead>
<tbody><tr>
<td><code>T</code></td>
<td>Take</td>
<td><code>J</code>, <code>K</code></td>
<td>Select the layer below, or above</td>
</tr>
<tr>
<td><code>C</code></td>
<td>Cue a source</td>
<td><code>N</code></td>
<td>Add a layer</td>
</tr>
<tr>
<td><code>P</code>, <code>L</code>, <code>M</code></td>
<td>Pause, loop, mute</td>
<td><code>A</code>, <code>S</code>, <code>H</code></td>
<td>Arrange, safe areas, listen</td>
</tr>
<tr>
<td><code>Delete</code>, twice</td>
<td>Off air</td>
<td><code>I</code>, <code>B</code></td>
<td>Inspector, media bin</td>
</tr>
<tr>
<td><code>0</code> to <code>5</code></td>
<td>The overview, and a channel&#39;s views</td>
<td><code>?</code></td>
<td>Lists the keys of any view</td>
</tr>
</tbody></table>
<h2>Rundown</h2>
<p>The timeline&#39;s <strong>Schedule</strong> lane shows the plan, with each break as a purple strip. The plan does not follow a hold or
an early take. The <strong>On air</strong> lane and the line above the list show what really plays: an event, a break, an override or
filler, and whether the schedule is held. A playlist is drawn as far as its order and lengths are known, without the
overlap of transitions.</p>
<p>The schedule&#39;s events are listed in order of time. A time in bold is a hard start, and the others follow on. A repeat
stays with its follow-ons, and they are listed once, at the airing that is running or comes next. The timeline
shows each episode of a playlist as the guide <span class="dim">(docs/reference/schedule.md)</span> has it. Above the list, the
console names the files that are due within two hours and cannot play, and says when the last event ends if that is
within two days.</p>
<table>
<thead>
<tr>
<th>Badge</th>
<th>Meaning. Point at it for the particulars</th>
</tr>
</thead>
<tbody><tr>
<td>Now, Next</td>
<td>The event on air, and the one that <strong>Take next</strong> would start</td>
</tr>
<tr>
<td>Repeats</td>
<td>It starts at the same time on several days, or again and again through a day. Its times are in the schedule&#39;s time zone, which <strong>Settings\u2026</strong> sets</td>
</tr>
<tr>
<td>Follows a repeat</td>
<td>It airs each time that the repeat above it does</td>
</tr>
<tr>
<td>2 breaks</td>
<td>It stops for breaks: its own, or those of its file in the library</td>
</tr>
<tr>
<td>Advert</td>
<td>It is left out of the guide, where its time counts toward the event just before it</td>
</tr>
<tr>
<td>Gap, Overlap, Trim, Missing, Unplayable, Late, Subtitles</td>
<td>The check before air <span class="dim">(docs/reference/schedule.md)</span> has found this. A date means that it does not concern the airing that is listed. <strong>To check</strong> lists only suc\
h events</td>
</tr>
</tbody></table>
<p><strong>Break now\u2026</strong> starts a break <span class="dim">(docs/reference/schedule.md)</span> of the length that you give, and the line above the list
counts it down. <strong>Return</strong> ends any break early, or calls off one that is about to start. <strong>Settings\u2026</strong> names the folder
of <strong>Spots</strong> that fill each break, and the <strong>Slate</strong> that takes the rest. An event&#39;s or an item&#39;s own volume, fit and
advert mark are under <strong>More</strong> in its form.</p>
<p>Drag a file in from the bin, or drag a row to another place. Each row also has arrows. In a schedule only follow-ons
move, and none in a way that would shift the event on air. To move a hard start, edit it. A list that is empty or has
run out starts what is added at once, and the bin&#39;s button then reads <strong>Play</strong>. <strong>Remove\u2026</strong> takes a whole schedule or
playlist off air and deletes it. Its files and the as-run log stay.</p>
<p><strong>Import\u2026</strong> shows what the chosen file would add, replace and remove, and imports nothing until it has shown that. If
someone changes the list meanwhile, it shows the new outcome. A playlist is replaced whole. A schedule&#39;s import is named
after its file, so it replaces the earlier one of that name <span class="dim">(docs/reference/import.md)</span>, unless that
is for other days. Change <strong>Name</strong> to keep both.</p>
<p><strong>As-run log</strong> shows one day, the latest entry first. An entry that runs through midnight is on both days. Each has
the integrated loudness of the <code>main</code> bus. Point at that for the true peak.</p>
<h2>Graphics</h2>
<p>Choose a template and a layer, fill in the form, and press <strong>Play</strong>. What you type is kept for each channel and template
until you reload the page. The form follows its template to wherever it is on air, even in a playlist or the schedule,
and shows an OGraf graphic&#39;s step. If the template is cued, <strong>Update</strong> changes the cue, and <strong>Play</strong> takes it.</p>
<h2>Outputs</h2>
<p>The presets add an output for YouTube, SRT, UDP, HLS or a recording, and ask only for what that needs.
<strong>Edit\u2026</strong> has all the other settings <span class="dim">(docs/reference/outputs.md)</span>, and a stream goes on through a change of
them. An SRT listener waits until a receiver calls it, which is not a fault.</p>
<p><strong>Switch off</strong> stops an output and keeps its settings, until you press <strong>Switch on</strong>. A recording then goes on in a new
file.</p>
<p>An HLS output&#39;s <strong>URL</strong>, or a recording&#39;s <strong>Upload URL</strong>, pushes <span class="dim">(docs/reference/push.md)</span> it to an origin. Its row then says
how many files are waiting and for how long, and quotes the origin if it refuses. <strong>Subtitles</strong> are under <strong>More</strong>, and a
picture&#39;s <strong>Rate</strong> and <strong>Burn subtitles</strong> are under <strong>Video</strong>, in <strong>More</strong>.</p>
<p>An HLS output whose <strong>Segments</strong> are fMP4 also has <strong>Copy DASH URL</strong>. <strong>Copy URL</strong> leaves out a stream&#39;s key or passphrase. For a
recording it names the file that is being written. On a server with tokens, a URL of the server itself is signed, and
works for a day.</p>
<h2>Sound</h2>
<p>Each layer and each bus <span class="dim">(docs/reference/sound.md)</span> has a strip, and every change acts on air at once. Select a strip to see
the rest of it at the side: a layer&#39;s <strong>Processing</strong> and all its <strong>Sends</strong>, or a bus&#39;s <strong>Setup</strong>. This selection is apart
from the one in Live. A layer&#39;s thin meter bar is its level before the fader. Double-click a fader for 0 dB, or a pan for
the center.</p>
<p>The foot of each layer&#39;s strip is its send to one bus. Choose that with <strong>Sends to</strong>, or by selecting the bus.</p>
<table>
<thead>
<tr>
<th>Control</th>
<th>Effect</th>
</tr>
</thead>
<tbody><tr>
<td><strong>PFL</strong>, <strong>AFL</strong></td>
<td>Listens to a layer before, or after, its fader, mute, pan and ducking</td>
</tr>
<tr>
<td><strong>Listen</strong></td>
<td>Listens to a bus. One strip is heard at a time, in this browser only, until you leave the view</td>
</tr>
<tr>
<td><strong>Duck</strong></td>
<td>Shows how far other layers turn this one down now</td>
</tr>
<tr>
<td><strong>Pre</strong></td>
<td>Takes the send before the fader, so the bus hears the layer even while it is muted</td>
</tr>
<tr>
<td><strong>Exclude</strong></td>
<td>Keeps the layer out of the bus, whatever its send says. This makes a mix-minus</td>
</tr>
<tr>
<td><strong>\xD7</strong></td>
<td>Removes the send. The bus then hears the layer after its fader, unless it excludes it or is <strong>Sends only</strong></td>
</tr>
<tr>
<td><strong>Remove bus</strong></td>
<td>Removes it and the layers&#39; sends to it. It is refused while an output, a route or a cue names the bus</td>
</tr>
</tbody></table>
<p>To send a bus somewhere, <strong>Edit\u2026</strong> an output, and add a track under <strong>Audio</strong>.</p>
<table>
<thead>
<tr>
<th>Key</th>
<th>Does</th>
<th>Key</th>
<th>Does</th>
</tr>
</thead>
<tbody><tr>
<td><code>J</code>, <code>K</code></td>
<td>Select the strip before, or after</td>
<td><code>M</code></td>
<td>Mute</td>
</tr>
<tr>
<td><code>P</code></td>
<td>Listen before the fader</td>
<td><code>I</code>, <code>S</code></td>
<td>Processing or setup, sends</td>
</tr>
<tr>
<td><code>H</code>, <code>X</code></td>
<td>Listen, stop listening</td>
<td><code>N</code></td>
<td>Add a bus</td>
</tr>
</tbody></table>
<h2>Media</h2>
<p><strong>Upload\u2026</strong>, or a drop from the desktop, puts files into the folder that is shown. Type a new folder&#39;s name to upload
into it. Uploads go on while you use other views. If a name is taken, the upload waits until you choose <strong>Replace</strong> or
<strong>Cancel</strong>.</p>
<p>If you delete a file that is still to air, the console says where it is needed, and offers <strong>Delete anyway</strong>.</p>
<p>Each row names the languages of the file&#39;s subtitle tracks, or a track&#39;s format if it states no language.</p>
<p><strong>Facts\u2026</strong> stores a file&#39;s title, series, episode, rating, image, trims and break points, for every airing of it. The
search finds a file by its title and its series too.</p>
<p><strong>Bucket\u2026</strong> shows a folder like <code>s3://library/series</code> in the library&#39;s place, here and in each media bin, until you press
<strong>Library</strong>. Its files are dragged and added in the same way, and have facts too. This view says how much of each is in
the server&#39;s cache.</p>
<h2>Recordings</h2>
<p>Start a recording <span class="dim">(docs/reference/recordings.md)</span> with <strong>Record</strong> in a channel&#39;s Outputs view. <strong>Stop</strong>, there or in this
view, completes its file and removes the output. Editing a running recording completes its file too, and goes on under
the next free name, such as <code>take1-2.mp4</code>.</p>
<table>
<thead>
<tr>
<th>Button</th>
<th>Effect</th>
</tr>
</thead>
<tbody><tr>
<td><strong>Play</strong></td>
<td>Plays it in the page, if the browser can. The preset&#39;s MP4 suits browsers. For one that does not, such as MXF or ProRes, use <strong>Copy URL</strong> and a player such as VLC</td>
</tr>
<tr>
<td><strong>Download</strong></td>
<td>Saves it, as far as it is written</td>
</tr>
<tr>
<td><strong>Cue\u2026</strong></td>
<td>Cues it on a layer, where it waits for <strong>Take</strong></td>
</tr>
<tr>
<td><strong>Delete</strong></td>
<td>Deletes it, unless it is being written or played</td>
</tr>
</tbody></table>
<p>A file whose output has an <strong>Upload URL</strong> is marked <strong>To upload</strong>, <strong>Uploading</strong>, <strong>Uploaded</strong> or <strong>Upload failing</strong>. Point
at the mark for the address and the reason.</p>
<p>A token that is limited to some channels does not have this view.</p>
<h2>Tokens</h2>
<p>An admin of all channels makes and deletes tokens here. Each has a role <span class="dim">(docs/running/security.md)</span>, and may be
limited to some channels. A new token&#39;s secret is shown until you press <strong>Done</strong> or reload the page, and never again.</p>
<p>On a server with no tokens, whoever can connect is an admin. The first token is therefore an admin&#39;s, and the tab that
makes it is signed in with it. From then on every other browser and script needs a token, and every player a signed URL.
If that secret is lost, <code>lamina token NAME --role admin</code> on the server replaces it.</p>
<h2>Webhooks</h2>
<p>An admin of all channels chooses here which events <span class="dim">(docs/reference/control.md)</span> are posted where. Each row counts the
events that were delivered, are queued, have failed, or were dropped from a full queue, and has the last fault. A secret
is never shown again, and stays as it is unless you change that field.</p>
<h2>API</h2>
<p>The search finds routes by their paths and summaries, and by the names of their parameters and fields. Each example has
this server&#39;s address, and <code>$LAMINA_TOKEN</code> if the server has tokens.</p>
<h2>When the server goes away</h2>
<p>The page says so within 6 s, grays out and takes no input. A server that is starting or stopping counts as away. The page
comes back by itself, and keeps what you typed and the field that you were in.</p>
<p>The windows of one browser share one stream of events, and one window at a time can <strong>Listen</strong>. While it does, the
picture is held back to match the sound. A proxy must not buffer
<code>/v1/events</code> or <code>sound.wav</code>.</p>
`});function Ju(){return n("div",{class:"page narrow",tabIndex:0,children:n("article",{class:"manual",dangerouslySetInnerHTML:{__html:Bu}})})}var Xu=v(()=>{"use strict";Iu();y()});function Uu(){let e=Y.value?.map(({name:o})=>o).join(),{value:t}=ye(o=>W(h("get","/v1/as-run",{}),o),[e]);return t?.filter(o=>o.channel_removed)}function Ks(){let e=Uu();return e?.length?n("p",{class:"\
dim",children:["As-run logs of deleted channels:",e.map(({channel:t},o)=>n(k,{children:[o>0?", ":" ",n("a",{href:`#/as-run/${t}`,children:t})]}))]}):null}function Hu({name:e}){let t=Uu(),o=t?.find(({channel:r})=>r===
e);return o?n("div",{class:"with-side",children:n("section",{class:"panel grow","aria-label":`As-run log of ${e}`,children:[n("header",{children:[n("h2",{children:"As-run log"}),n("span",{class:"grow",
children:`${e}, from ${Ce(o.first_start)} to ${Ce(o.last_start)}`}),mt.value&&n(M,{class:"quiet danger",dialog:r=>n(J,{title:`Clear the log of ${e}`,hint:"All of its days are lost. Type the channel's \
name to go on.",schema:{properties:{name:{type:"string"}}},initial:{},submit:"Clear log",check:i=>i.name===e?[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",`${F}/as-run`,{channel:e}),
onClose:r,onDone:()=>location.hash="#/"}),children:"Clear\u2026"})]}),n(Hr,{channel:e,at:o.last_start})]})}):t?n($,{title:"No deleted channel of this name has an as-run log"}):null}var Vs=v(()=>{"use \
strict";I();pe();Z();H();Se();ve();re();B();X();Es();y()});function ri({route:e,path:t,disabled:o,onDeleted:r}){let[i,s]=b();return Qe.value?n(k,{children:[n(x,{class:"quiet danger",label:`Delete ${t}`,call:h("delete",e,{path:t}),confirm:!0,disabled:o,onReply:a=>{
a?.status===409?s(a.message):a?z(a):r()},children:"Delete"}),i&&n(J,{title:`Delete ${t}`,hint:`${i.replace(/^path: |(\. Take it out|; take it off) there first.*$/g,"").replaceAll("`","")}. If you dele\
te it anyway, it will not air.`,schema:{properties:{}},initial:{},submit:"Delete anyway",call:()=>h("delete",e,{path:t,query:{force:!0}}),onClose:()=>s(void 0),onDone:r})]}):null}var zs=v(()=>{"use st\
rict";L();I();H();Se();he();re();y()});function qu({video:e,audio:[t],subtitles:o}){let[r=0,i=1]=e?.rate?.split("/").map(Number)??[],s=r?`${e?.interlaced?"i":"p"} ${Number((r/i).toFixed(2))}`:"",a=e&&`${e.width}\xD7${e.height}${s} ${e.codec}${e.
alpha?" alpha":""}`,l=o.map(({language:p,codec:c})=>p??c).join(", "),u=[t&&`${t.channels} ch ${t.codec}`,l&&`Subtitles: ${l}`];return[a,u.filter(Boolean).join(" \xB7 ")].filter(Boolean).join(`
`)}function ff(){let{files:e}=Fe.value;return ce(()=>{let t=e.flatMap(({path:o})=>[...o.matchAll(/\//g)].map(({index:r})=>o.slice(0,r+1)));return[...new Set(t)].sort()},[e])}function hf({folders:e,typed:t,
set:o}){return n(k,{children:[n("input",{type:"search","aria-label":"Folder",placeholder:"All folders",title:"Shows this folder, and uploads into it. Type a name for a new one.",list:"folders",value:t,
onInput:({currentTarget:r})=>o(r.value)}),n("datalist",{id:"folders",children:e.map(r=>n("option",{value:r.normalize()}))})]})}function gf({channel:e}){let t=o=>Xn(e,o,dr);return n("section",{class:"t\
argets","aria-label":e.name,children:[n("h3",{children:n(C,{children:e.name})}),De(e).reverse().map(o=>n("div",{class:"line",...t(o.number),children:[n("span",{class:"figure dim",children:o.number}),n(
C,{class:"grow",children:o.source?.type==="playlist"?$e(o.source):Ge(e,o)}),o.next&&n(P,{tone:"cued",children:$e(o.next.source)})]},o.number)),n("div",{class:"line dim",...t(We(e)),children:"New layer"})]})}
function yf({cached_bytes:e,size_bytes:t}){return e===0?"":e<t?`${Math.floor(100*e/t)}% cached`:"Cached"}function vf({folder:e}){let[t,o]=b("");return n("section",{class:"panel","aria-label":"Media",children:[
n("header",{children:[n("h2",{children:"Bucket"}),n(C,{children:e}),n(Co,{value:t,set:o}),n(wo,{})]}),n(Dr,{folder:e,search:t,children:r=>n(k,{children:[n(Mr,{stored:r}),n("span",{class:"dim",children:yf(
r)}),n("span",{class:"figure dim length",children:$t(r.size_bytes)}),n(gs,{path:r.url,stored:r,onSaved:()=>fs.value++})]})})]})}function bf(){let[e,t]=b(""),[o,r]=b(""),[i,s]=[ff(),o&&o.replace(/\/?$/,
"/")],a=i.find(u=>u.normalize()===s.normalize())??s,l=Nr(e,a);return n("section",{class:"panel","aria-label":"Media",children:[n("header",{children:[n("h2",{children:"Media"}),n(hf,{folders:i,typed:o,
set:r}),n(Co,{value:e,set:t}),n("span",{class:"dim figure",children:ae(l.length,"file")+(Fe.value.isWhole?"":"\u2026")}),n(wo,{}),n(Ir,{folder:a})]}),n(Br,{folder:a,children:n(Fr,{files:l,isMarked:!0,
children:u=>n(k,{children:[n("span",{class:`facts ${u.error?"faulty":"dim"}`,title:u.error??qu(u),children:u.error??qu(u)}),n("span",{class:"figure dim length",children:$t(u.size_bytes)}),n(gs,{path:u.
path,stored:u,onSaved:()=>{An()}}),n(ri,{route:"/v1/media/{path}",path:u.path,onDeleted:()=>{An()}})]})})})]})}function Wu(){return n("div",{class:"with-side",children:[Gt.value?n(vf,{folder:Gt.value}):
n(bf,{}),D.value&&n("aside",{class:"panel side","aria-label":"Layers to drop on",children:[n("header",{children:n("h2",{children:"Drop on a layer"})}),n("div",{class:"scrolls",tabIndex:0,children:[Y.value?.
length===0&&n("p",{class:"padded dim",children:"No channels yet."}),Y.value?.map(e=>n(gf,{channel:e},e.name))]})]})]})}var ju=v(()=>{"use strict";L();sn();Z();H();Q();B();X();ln();Lr();hs();zs();ys();
vs();Jr();y()});function Gu(){return!mt.value||Le.value?.channels?null:n(M,{class:"primary",shortcut:"N",dialog:e=>n(J,{title:"New channel",schema:{properties:{name:{type:"string"},...js().properties}},initial:{},submit:"\
Make channel",check:st,call:({name:t="",...o})=>h("put",F,{channel:t},o,Ne),fieldOf:({field:t},o)=>o===412?"name":t,onClose:e,onDone:({name:t})=>location.hash=rt(t)}),children:"New channel"})}function Sf({
channel:e,among:t}){let[o,r]=[Ot(e),Object.values(e.outputs)],i=r.some(({status:a})=>a.state==="running")||e.status.viewers>0,s=h("get",`${F}/preview.jpg`,{channel:e.name,query:{height:t>6?180:360}});
return n("li",{children:n("a",{class:i?"card panel on-air":"card panel",href:rt(e.name),children:[n("div",{class:"line",children:[n("h3",{class:"grow",children:n(C,{children:e.name})}),n("span",{class:"\
dim figure",children:rr(e)})]}),n("div",{class:"screen",children:[n(ze,{path:s.path,label:"Program",rate:Math.min(15,_f/t)}),n(Ar,{channel:e.name,bars:e.audio_channels??2})]}),n("div",{class:"line",children:[
n(C,{class:"grow",children:o?Ge(e,o):"Nothing plays"}),o&&n(pn,{channel:e,layer:o})]}),n("div",{class:"badges",children:[n(vr,{channel:e}),r.map(a=>n(qt,{output:a,named:!0})),r.length===0&&n("span",{class:"\
dim",children:"No outputs"})]})]})})}function Ku({channels:e}){let t=e.length;return t===0?n($,{title:"No channels yet",children:[mt.value?n("ol",{children:[n("li",{children:"Make a channel."}),n("li",
{children:"Upload a clip, and drag it onto a layer to cue it."}),n("li",{children:"Press Take to put it on air."}),n("li",{children:"Add an output to send it somewhere."})]}):n("p",{children:"An admin\
 can make one, or give your token access to one."}),n(Gu,{}),n(Ks,{})]}):n("div",{class:"page",children:[n("div",{class:"line",children:[n("h2",{class:"grow",children:ae(t,"channel")}),n(Gu,{})]}),n("\
ul",{class:t>6?"cards many":"cards",children:e.map(o=>n(Sf,{channel:o,among:t},o.name))}),n(Ks,{})]})}var _f,Vu=v(()=>{"use strict";I();H();Se();Q();It();ve();fn();B();Ht();X();Gs();Wt();Vs();y();_f=80});function zu({path:e,onClose:t}){let o=(Y.value??[]).map(({name:r})=>r);return n(J,{title:`Cue ${e}`,hint:"It waits in the layer's preview until you take it.",schema:{properties:{channel:{enum:o,verbatim:!0},
layer:{type:"integer"}}},initial:{channel:o[0],layer:10},submit:"Cue",check:r=>r.channel?$n(r):[{field:"channel",detail:"There is no channel yet."}],call:r=>h("put",`${A}/next`,r,{source:{type:"file",
folder:"recordings",path:e}}),onClose:t,onDone:({channel:r,layer:i})=>{$r(r).value=i,location.hash=rt(r)}})}var Yu=v(()=>{"use strict";I();Z();Se();It();ms();y()});function Ys({path:e,...t}){let o=()=>Un(e).then(r=>Object.assign(document.createElement("a"),{href:r,download:He(e)}).click(),r=>z(V.from(r)));return n("button",{type:"button",class:t.class,onClick:()=>{
o()},children:"Download"})}function Qu({path:e,onClose:t}){let o=se(null),[r,i]=b();return me(()=>{let s=o.current;return Un(e).then(a=>s.isConnected&&(s.src=a),a=>i(V.from(a).message)),()=>{s.removeAttribute(
"src"),s.load()}},[e]),n(Jt,{title:e,onClose:t,children:[n("div",{class:"body player",children:[n("video",{ref:o,controls:!0,autoplay:!0,hidden:!!(r&&o.current?.error),onError:()=>i(`This browser cann\
ot play the file. ${Zu}`),onLoadedMetadata:({currentTarget:s})=>s.videoWidth===0&&i(`This browser finds no picture that it can show. ${Zu}`)}),n(ee,{children:r})]}),n("footer",{children:[n(lt,{text:()=>Un(
e),children:"Copy URL"}),n("span",{class:"grow"}),n(Ys,{path:e}),n("button",{type:"button",onClick:t,children:"Close"})]})]})}var Zu,ep=v(()=>{"use strict";L();pe();Ss();Bt();ve();re();B();X();y();Zu=
"Download it, or copy its URL and open that in a player such as VLC."});async function kf(e,t,o){let r=await tt(h("get","/v1/recordings",{query:{search:e,after:t,limit:wf}}),{signal:o});return{files:await r.json(),hasMore:r.headers.has("Link")}}function Ef({state:e,url:t,
error:o}){return e==="recording"?null:n(P,{tone:o?"fault":e==="uploaded"?"good":"plain",title:o?`${t}: ${o}`:t,children:o?"Upload failing":e==="waiting"?"To upload":N(e)})}function tp(){let[e,t]=b(""),
[o,r]=b([]),[i,s]=b(0),[a,l]=b(),u=(Y.value??[]).flatMap(({name:d,outputs:g})=>Object.values(g).flatMap(S=>S.type==="file"&&S.status.state!=="disabled"?[{channel:d,output:S}]:[])),p=u.map(({output:d})=>d.
status.file),{value:c,refusal:m}=ye(d=>kf(e.trim(),o.at(-1),d),[e,o,i,p.join(),Ke(Cf)]),f=c?.files.at(-1)?.path;return n("div",{class:"page recordings",children:[u.length>0&&n("section",{class:"panel",
"aria-label":"Being recorded",children:[n("header",{children:n("h2",{children:"Being recorded"})}),n("ul",{children:u.map(({channel:d,output:g})=>n("li",{class:"row",children:[n(qt,{output:g}),n(C,{children:g.
status.file??g.path}),n(C,{class:"grow faulty",children:g.status.error??""}),n("a",{href:rt(d,"outputs"),children:n(C,{children:d})}),n("span",{class:"figure dim length",children:$t(g.status.bytes_sent)}),
n(ws,{channel:d,output:g})]},`${d} ${g.name}`))})]}),n("section",{class:"panel","aria-label":"Recordings",children:[n("header",{children:[n("h2",{children:"Recordings"}),n("input",{class:"grow",type:"\
search","aria-label":"Search recordings",placeholder:"Search",onInput:({currentTarget:d})=>{t(d.value),r([])}}),(o.length>0||c?.hasMore)&&n("div",{class:"line","data-repeatable":!0,children:[n("button",
{type:"button",disabled:o.length===0,onClick:()=>r(o.slice(0,-1)),children:"Previous"}),n("span",{class:"dim figure",children:["Page ",o.length+1]}),n("button",{type:"button",disabled:!c?.hasMore||f===
o.at(-1),onClick:()=>r([...o,f]),children:"Next"})]})]}),n(ee,{children:m?.message}),c?.files.length===0&&(e.trim()||o.length>0?n($,{title:o.length>0?"No more recordings":"No recording matches"}):n($,
{title:"No recordings yet",children:n("p",{children:"An operator starts one with Record, in a channel's Outputs view."})})),n("ul",{children:c?.files.map(({path:d,modified:g,size_bytes:S,in_use:_,upload:E})=>n(
"li",{class:"row",children:[n(C,{class:"grow",children:d}),_&&n(P,{tone:"warning",children:p.includes(d)?"Being recorded":"In use"}),E&&n(Ef,{...E}),n("span",{class:"figure dim",title:"Last written",children:`${Ce(
g)} ${we(g)}`}),n("span",{class:"figure dim length",children:$t(S)}),n("button",{type:"button",class:"quiet",onClick:()=>l(d),children:"Play"}),n(Ys,{path:d,class:"quiet"}),n(M,{class:"quiet",dialog:w=>n(
zu,{path:d,onClose:w}),children:"Cue\u2026"}),n(ri,{route:"/v1/recordings/{path}",path:d,disabled:_,onDeleted:()=>s(w=>w+1)})]},d))})]}),a&&n(Qu,{path:a,onClose:()=>l(void 0)})]})}var wf,Cf,np=v(()=>{
"use strict";L();I();pe();Z();It();ve();re();B();X();Wt();zs();Cs();Yu();ep();y();wf=100,Cf=3e3});function Zs({text:e=""}){let t=i=>i.split("`").map((s,a)=>a%2?n("code",{children:s}):s),o=i=>el(i.trim(),Be("/"),Je.value!==null),r=(i,s)=>s%2?n("div",{class:"command",children:[n("pre",{children:o(i)}),
n(lt,{text:()=>o(i),children:"Copy"})]}):i.split(`

`).filter(a=>a.trim()).map(a=>n("p",{children:t(a)}));return n(k,{children:e.split(/```\w*/).map(r)})}function op(e){let{enum:t,type:o,items:r,oneOf:i,properties:s,nullable:a}=oe(e),l=e.$ref??e.oneOf?.
find(({$ref:p})=>p)?.$ref,u=r?`list of ${op(r)}`:l&&(s||i)?Oi(l):o??"any";return`${t?.map(Oe).join(" | ")??u}${a?" | null":""}`}function $o({name:e,schema:t,note:o}){let{default:r,minimum:i,maximum:s,
description:a}=oe(t),l=s===void 0?i!==void 0&&`from ${i}`:`${i===void 0?"up":i} to ${s}`,u=[op(t),o,l,r!=null&&`default ${Oe(r)}`];return n("div",{class:"term",children:[n("code",{children:e}),n("div",
{children:[n("span",{class:"dim",children:u.filter(Boolean).join(" \xB7 ")}),n(Zs,{text:a}),n(rp,{schema:t})]})]})}function rp({schema:e}){let{properties:t,required:o,oneOf:r,items:i,additionalProperties:s}=oe(
e),a=i??(typeof s=="object"&&!t?s:void 0);return a?n(rp,{schema:a}):!t&&!r?null:n(yt,{label:t?"Fields":"One of",faults:[],children:[r?.map(l=>n($o,{name:Oe(oe(l).properties?.type?.enum?.[0]??""),schema:l})),
Object.entries(t??{}).map(([l,u])=>n($o,{name:l,schema:u,note:o?.includes(l)?"required":void 0}))]})}function xf({method:e,path:t,operation:o,found:r}){let[i,s]=b(!1),a=Object.entries(o.responses).filter(
([u])=>u!=="default"),l=[...o.requestBody?[["Body",o.requestBody]]:[],...a];return n("details",{class:"route",onToggle:({currentTarget:u})=>s(u.open),children:[n("summary",{children:[n("b",{class:`met\
hod ${e}`,children:e.toUpperCase()}),n("code",{children:t}),n("span",{class:"dim",children:o.summary}),r&&n("code",{class:"found",children:r.path})]}),i&&n("div",{class:"padded",children:[r&&n($o,{name:r.
name,schema:r.schema}),n(Zs,{text:o.description}),o.parameters?.map(({name:u,schema:p,description:c,...m})=>n($o,{name:u,schema:{...p,description:c},note:`in the ${m.in}`})),l.map(([u,{content:p={},description:c}])=>{
let[m,{schema:f={}}={}]=Object.entries(p)[0]??[];return n($o,{name:u,schema:m?{...f,description:c}:{type:"no body",description:c},note:m})})]})]})}function ip(){let[e,t]=b(""),{info:o,paths:r}=xt.value,
s=ce(()=>Object.entries(r).flatMap(([l,u])=>Object.entries(u).map(([p,c])=>({route:{method:p,path:l,operation:c},text:ct(`${p} ${l} ${c.summary}`),fields:Ga(c).map(m=>({field:m,text:ct(m.name)}))}))),
[r]).flatMap(({route:l,text:u,fields:p})=>{let c=Rn(e).filter(d=>!u.includes(d));if(c.length===0)return[l];let m=p.filter(({text:d})=>c.every(g=>d.includes(g))),f=m.find(({text:d})=>d===c.join("_"))??
m[0];return f?[{...l,found:f.field}]:[]}),a=({operation:l})=>l.tags?.[0]??"other";return n("div",{class:"page narrow reference",children:[n("div",{class:"line",children:[n("h2",{class:"grow",children:[
"API of Lamina ",o.version]}),n("input",{type:"search","aria-label":"Search routes",placeholder:"Search routes and fields",onInput:({currentTarget:l})=>t(l.value)}),n("a",{href:"openapi.yaml",children:"\
openapi.yaml"})]}),n("div",{class:"dim",children:n(Zs,{text:o.description})}),s.length===0&&n($,{title:"No route or field matches"}),[...new Set(s.map(a))].map(l=>n("section",{class:"panel",children:[
n("header",{children:n("h3",{children:N(l)})}),s.filter(u=>a(u)===l).map(u=>n(xf,{...u},u.method+u.path))]},l))]})}var sp=v(()=>{"use strict";L();I();Pi();H();be();Xt();Ve();po();Bt();B();X();y()});function ap({reason:e}){let[t,o]=b(e);async function r(i){let s=i.get("token").trim();if(!/^[ -~]+$/.test(s))return o("A token has only ASCII characters.");try{await W(h("get","/v1/me",{},void 0,{Authorization:`\
Bearer ${s}`})),Zo(s,i.has("remember"))}catch(a){let l=V.from(a);o(l.status===401?"The server does not know this token.":l.message)}}return n("main",{class:"sign-in",children:n("form",{class:"panel",onSubmit:i=>{
i.preventDefault(),r(new FormData(i.currentTarget))},children:[n("h1",{children:[n("img",{src:"console/icon.svg",alt:""})," Lamina"]}),n("label",{for:"token",children:"Token"}),n("input",{id:"token",name:"\
token",type:"password",autocomplete:"current-password",required:!0,autofocus:!0}),n(ee,{children:t}),n("label",{class:"line",children:[n("input",{name:"remember",type:"checkbox"})," Stay signed in on \
this computer"]}),n("button",{type:"submit",class:"primary",children:"Sign in"}),n("p",{class:"dim",children:["On the server, ",n("code",{children:"lamina token NAME --role operator"})," makes one."]})]})})}
var lp=v(()=>{"use strict";L();I();pe();H();B();y()});function Tf({tokens:e,isFirst:t,onClose:o}){let r=(Y.value??[]).map(({name:l})=>l),i=Object.fromEntries(r.map(l=>[l,{type:"boolean",title:l}])),s={role:q("Role"),...r.length>0&&{channels:{title:"Only \
these channels",properties:i,required:r}}},a={field:"name",detail:"There is already a token of this name."};return n(J,{title:t?"First token":"New token",hint:t?"It is an admin's, and this tab is sign\
ed in with it. From then on every other browser, script and player needs a token or a signed URL.":"A viewer only watches. An operator also changes what is on air, and the media. An admin also makes a\
nd deletes channels and tokens. With no channel ticked, it has them all.",schema:{properties:{name:{type:"string"},...!t&&s}},initial:t?{name:"admin",role:"admin"}:{role:"operator"},submit:"Make token",
check:l=>e.some(({name:u})=>u===l.name)?[a]:st(l),call:({name:l="",role:u,channels:p={}})=>{let c=Object.keys(p).filter(m=>p[m]);return h("put",cp,{token:l},{role:u,channels:c.length>0?c:void 0},Ne)},
fieldOf:({field:l},u)=>u===412?"name":l,onReply:l=>{let u=l;t&&Fa(u.status.secret),Do.value=[...Do.value,u],Qs.value++},onClose:o})}function Af({made:e}){let t=e.status.secret??"";return n("section",{
class:"panel padded secret","aria-label":`Secret of ${e.name}`,children:[n("p",{role:"status",children:[n("strong",{children:["Copy the secret of ",e.name," now."]})," The server does not keep it, so \
it cannot be shown again."]}),n("div",{class:"command",children:[n("pre",{children:t}),n(lt,{text:()=>t,children:"Copy"}),n("button",{type:"button",onClick:()=>Do.value=Do.value.filter(o=>o!==e),children:"\
Done"})]})]})}function up(){let{value:e,refusal:t}=ye(r=>W(h("get","/v1/tokens",{}),r),[Qs.value,Ke(Of)]),o=!Le.value?.name;return n("div",{class:"page narrow",children:[Do.value.map(r=>n(Af,{made:r},
r.status.secret)),n("section",{class:"panel","aria-label":"Tokens",children:[n("header",{children:[n("h2",{class:"grow",children:"Tokens"}),e&&n(M,{class:"primary",dialog:r=>n(Tf,{tokens:e,isFirst:o&&
e.length===0,onClose:r}),children:"New token\u2026"})]}),n(ee,{children:t?.message}),e?.length===0&&n($,{title:"No tokens yet",children:n("p",{children:o?"Whoever can reach this server is an admin. On\
ce there is a token, everyone needs one.":"You are signed in with a token from the server's settings. Those are not listed here."})}),e&&e.length>0&&n(St,{class:"tokens",headings:["Name","Role","Chann\
els","Made"],children:e.map(({name:r,role:i,channels:s,status:a})=>n("tr",{children:[n("th",{scope:"row",children:n("div",{class:"line",children:[n(C,{children:r}),r===Le.value?.name&&n(P,{tone:"plain",
children:"Yours"})]})}),n("td",{children:N(i)}),n("td",{children:n(C,{children:s?.join(", ")??"All"})}),n("td",{class:"figure dim",children:Ce(a.created)}),n("td",{children:n(x,{class:"quiet danger",label:`\
Delete ${r}`,call:h("delete",cp,{token:r}),confirm:!0,onReply:l=>l?z(l):Qs.value++,children:"Delete"})})]},r))})]})]})}var cp,Of,Do,Qs,pp=v(()=>{"use strict";Ie();I();pe();Z();H();be();Se();he();Bt();
ve();re();B();Hn();X();y();cp="/v1/tokens/{token}",Of=5e3,Do=U([]),Qs=U(0)});function fp(e,t,o){let r=Object.fromEntries(t.map(i=>[i,{type:"boolean",title:o(i)}]));return{title:e,properties:r,required:t}}function Rf(){return Object.keys(oe(q("ChannelEvent")).discriminator.mapping).
filter(e=>e!=="meters")}function yp({all:e,webhook:t,onClose:o}){let r=[...new Set([...(Y.value??[]).map(({name:s})=>s),...t?.channels??[]])],i={field:"name",detail:"There is already a webhook of this\
 name."};return n(J,{title:t?`Webhook ${t.name}`:"New webhook",hint:"Each chosen event is posted to the URL as JSON, and signed if there is a secret. With no channel ticked, it has them all.",schema:{
properties:{...!t&&{name:{type:"string"}},url:{type:"string"},secret:{type:"string",format:"password"},events:fp("Events",Rf(),N),...r.length>0&&{channels:fp("Only these channels",r,String)}}},initial:{
...t,events:mp(t?.events??["alarms_changed"]),channels:mp(t?.channels??[])},submit:t?"Save":"Make webhook",check:s=>!t&&e.some(({name:a})=>a===s.name)?[i]:st(s),call:({name:s="",url:a="",secret:l,events:u,
channels:p})=>{let c=dp(p),m={url:a,secret:l,events:dp(u),channels:c.length>0?c:void 0};return h("put",hp,{webhook:s},m,t?void 0:Ne)},fieldOf:({field:s},a)=>a===412?"name":s,onClose:o,onDone:()=>ea.value++})}
function Lf({all:e,webhook:t}){let{name:o,url:r,events:i,channels:s,status:a}=t;return n("tr",{children:[n("th",{scope:"row",children:n(C,{children:o})}),n("td",{children:[n(C,{children:r}),a.last_error&&
n("p",{class:"faulty small",children:["Last fault: ",a.last_error]})]}),n("td",{children:[n(C,{children:i.map(N).join(", ")}),n(C,{class:"dim small",children:s?.join(", ")??"All channels"})]}),gp.map(
l=>n("td",{class:"figure",children:a[l].toLocaleString("en")})),n("td",{children:n("div",{class:"line",children:[n(M,{class:"quiet",label:`Edit ${o}`,dialog:l=>n(yp,{all:e,webhook:t,onClose:l}),children:"\
Edit\u2026"}),n(x,{class:"quiet danger",label:`Delete ${o}`,call:h("delete",hp,{webhook:o}),confirm:!0,onReply:l=>l?z(l):ea.value++,children:"Delete"})]})})]})}function vp(){let{value:e,refusal:t}=ye(
o=>W(h("get","/v1/webhooks",{}),o),[ea.value,Ke(Pf)]);return n("div",{class:"page",children:n("section",{class:"panel","aria-label":"Webhooks",children:[n("header",{children:[n("h2",{class:"grow",children:"\
Webhooks"}),e&&n(M,{class:"primary",dialog:o=>n(yp,{all:e,onClose:o}),children:"New webhook\u2026"})]}),n(ee,{children:t?.message}),e?.length===0&&n($,{title:"No webhooks yet",children:n("p",{children:"\
A webhook tells another system of events, such as a pager of each alarm."})}),e&&e.length>0&&n(St,{class:"webhooks",headings:["Name","URL","Events",...gp.map(N)],children:e.map(o=>n(Lf,{all:e,webhook:o},
o.name))})]})})}var hp,Pf,gp,ea,dp,mp,bp=v(()=>{"use strict";Ie();I();pe();Z();be();Se();he();ve();re();B();Hn();X();y();hp="/v1/webhooks/{webhook}",Pf=2e3,gp=["delivered","queued","failed","dropped"],
ea=U(0),dp=e=>Object.keys(e).filter(t=>e[t]),mp=e=>Object.fromEntries(e.map(t=>[t,!0]))});function Df(){let e=or.value&&Date.now();return n("span",{class:"clock",children:[we(e)," ",n("small",{children:$f.formatToParts(e).at(-1)?.value})]})}function Mf(){let e=Le.value!==null&&!Le.value.channels;
return[["media","Media"],e&&["recordings","Recordings"],e&&mt.value&&["tokens","Tokens"],e&&mt.value&&["webhooks","Webhooks"],["api","API"],["guide","Guide"]].filter(o=>o!==!1)}function Nf(){let[e]=Ft.
value;return n("header",{class:"bar",children:[n("h1",{children:[n("img",{src:"console/icon.svg",alt:""})," Lamina"]}),n("nav",{"aria-label":"Server",children:[n(uo,{href:"#/",isCurrent:!e,shortcut:"0",
children:"Overview"}),Mf().map(([t,o])=>n(uo,{href:`#/${t}`,isCurrent:e===t,children:o},t))]}),n("span",{class:"grow"}),n(al,{}),Je.value&&n(k,{children:[n(C,{class:"dim",children:[Le.value?.name,Le.value?.
role].filter(Boolean).join(" \xB7 ")}),n("button",{type:"button",class:"quiet",onClick:()=>Zo(null),children:"Sign out"})]}),n(Df,{})]})}function Ff(){let e=Ri.value;return n("footer",{class:at.value?
"status refused":"status",children:[n("span",{class:"grow",role:"alert",children:at.value}),at.value&&n("button",{type:"button",class:"quiet",onClick:()=>at.value=null,children:"Dismiss"}),e&&n(k,{children:[
n("code",{class:"clipped dim",children:[e.method," ",e.path]}),n(On,{call:()=>e})]})]})}function If(){let[e,t,o]=Ft.value,[r]=Ca();return r?n($,{title:"This view could not be shown",children:"What is \
on air is not affected. Reload the page."}):!Y.value||!xt.value?n($,{title:"Connecting\u2026"}):e==="channels"&&t?n(Fu,{name:t,view:o},t):e==="as-run"&&t?n(Hu,{name:t}):e==="media"?n(Wu,{}):e==="recor\
dings"?n(tp,{}):e==="tokens"?n(up,{}):e==="webhooks"?n(vp,{}):e==="api"?n(ip,{}):n(Ku,{channels:Y.value})}function _p(){if(on.value!==null)return n(ap,{reason:on.value});let e=de.value;return n("div",
{class:"app",children:[n(Nf,{}),n("main",{children:[e&&n("p",{class:"lost",role:"alert",children:[n("strong",{children:"No connection to the server"})," since ",we(e),". What you see is from before th\
en. Trying again\u2026"]}),!e&&Y.value?.some(({status:t})=>t.alarms.includes("not_stored"))&&n("p",{class:"lost",role:"alert",children:[n("strong",{children:"The server cannot write to its disk."})," \
Changes go on air, but a restart would lose them. They are stored as soon as there is room."]}),Ft.value[0]==="guide"?n(Ju,{}):n(ol,{children:n(If,{},Ft.value.slice(0,2).join("/"))}),n(fc,{})]}),n(Ff,
{}),n(nl,{})]})}var $f,Sp=v(()=>{"use strict";L();Z();H();be();Q();It();he();Bt();rl();re();B();$i();Gs();Xu();Vs();ju();Jr();Vu();np();sp();lp();pp();bp();X();y();$f=new Intl.DateTimeFormat("en",{timeZoneName:"\
short"})});function wp(e){e.preventDefault(),e.stopPropagation()}function Bf({target:e}){return e.closest("[data-repeatable]")!==null}function Cp(){addEventListener("click",e=>e.detail>1&&!Bf(e)&&wp(e),!0),addEventListener(
"keydown",e=>e.repeat&&e.key==="Enter"&&!(e.target instanceof HTMLTextAreaElement)&&wp(e),!0);for(let e of["dragover","drop"])addEventListener(e,t=>t.dataTransfer?.types.includes("Files")&&t.preventDefault())}
var kp=v(()=>{"use strict"});var Jf={};var Ep=v(()=>{"use strict";Yt();Z();be();Sp();kp();y();Wa();ja();Cp();ma(n(_p,{}),document.body)});si();"document"in globalThis?Promise.resolve().then(()=>(Ep(),Jf)):addEventListener("connect",e=>Mo(e.ports[0]));
